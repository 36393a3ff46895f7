// spvhound-settings: env=opencl1.2
kernel void blend(global float4 *out, constant float *in, int shift) {
    size_t index = get_global_id(0);
    float4 value = vload4(index, in);
    int4 whole = convert_int4_sat_rte(value) << shift;
    out[index] = select(mad(value, value.wzyx, 2.0f), sqrt(value), clz(whole));
}
