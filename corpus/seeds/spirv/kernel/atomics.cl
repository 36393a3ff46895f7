// spvhound-settings: env=opencl2.0
global int turn = 1;
__attribute__((reqd_work_group_size(4, 1, 1))) kernel void count(global atomic_int *total) {
    local int tally;
    atomic_max(&tally, work_group_reduce_add(turn));
    barrier(CLK_LOCAL_MEM_FENCE);
    int expected = 0;
    atomic_compare_exchange_strong(total, &expected, tally);
}
