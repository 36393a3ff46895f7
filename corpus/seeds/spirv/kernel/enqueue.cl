// spvhound-settings: env=opencl2.0
kernel void parent(global ndrange_t *range, global ulong *times) {
    clk_event_t start = create_user_event(), done;
    enqueue_marker(get_default_queue(), 1, &start, &done);
    *range = ndrange_1D(get_kernel_work_group_size(^{ *times = 1; }));
    capture_event_profiling_info(done, CLK_PROFILING_COMMAND_EXEC_TIME, times);
    release_event(done);
}
