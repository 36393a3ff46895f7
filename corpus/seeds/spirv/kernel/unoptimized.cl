// spvhound-settings: env=opencl1.2
// compile-with: -O0
constant uchar limits[2] = {3, 200};
kernel void threshold(global int2 *pairs, float level) {
    bool is_low = level < limits[0] || isnan(level);
    *pairs = is_low ? *pairs > 0 : as_int2((long)-level % 7);
}
