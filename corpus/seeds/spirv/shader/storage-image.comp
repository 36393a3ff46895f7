// spvhound-settings: env=vulkan1.1
#version 450
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba8) uniform image2D canvas;
layout(binding = 1, r32ui) coherent uniform uimageBuffer histogram;
void main() {
    ivec2 place = ivec2(gl_GlobalInvocationID.xy) % imageSize(canvas);
    vec4 texel = imageLoad(canvas, place);
    imageStore(canvas, place, texel.bgra);
    imageAtomicAdd(histogram, int(texel.r), 1u);
}
