// spvhound-settings: env=opencl1.2
constant sampler_t nearest = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
kernel void copy(read_only image2d_t from, write_only image1d_t to) {
    float4 texel = read_imagef(from, nearest, get_image_dim(from) / 2);
    write_imagef(to, get_image_channel_order(from), texel);
}
