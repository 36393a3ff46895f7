// spvhound-settings: env=opencl2.0
kernel void forward(read_only pipe int in, write_only pipe int out) {
    int packet;
    read_pipe(in, &packet);
    reserve_id_t slot = reserve_write_pipe(out, get_pipe_num_packets(in));
    write_pipe(out, slot, 0, &packet);
    commit_write_pipe(out, slot);
}
