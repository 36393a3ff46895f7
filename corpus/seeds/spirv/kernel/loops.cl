// spvhound-settings: env=opencl1.2
// compile-with: -funroll-loops
kernel void scan(global int *cells, int count) {
    int sum = 0;
    for (int index = 0; index < count; index++) {
        switch (cells[index]) {
        case 0: return;
        case 3: sum ^= index; break;
        case 9: sum /= count; break;
        }
        cells[index] = sum;
    }
}
