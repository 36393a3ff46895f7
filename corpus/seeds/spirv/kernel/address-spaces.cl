// spvhound-settings: env=opencl2.0
kernel void stage(global half *in, local uint *scratch, global uint *out) {
    event_t copied = async_work_group_copy(scratch, out, 4, 0);
    wait_group_events(1, &copied);
    uint *either = *scratch ? (uint *)scratch : (uint *)out;
    *either = (uint)to_global(either) + (uint)vload_half(1, in);
    printf("%u", *out);
}
