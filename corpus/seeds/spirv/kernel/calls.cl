// spvhound-settings: env=opencl1.2
typedef struct { short tag; double weights[3]; } Item;
double imported(long key);
__attribute__((noinline)) double weigh(Item item, int which) {
    return item.weights[which] * imported(item.tag);
}
kernel void total(global Item *items, global double *sum) {
    *sum = weigh(items[1], 2);
}
