// spvhound-settings: env=vulkan1.3
#version 450
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const int taps = 3;
layout(constant_id = 2) const bool doubled = true;
layout(constant_id = 3) const float gain = 0.5;
const ivec2 window = ivec2(taps, doubled ? taps * 2 : taps);
shared float line[window.y];
void main() {
    line[gl_WorkGroupID.x % gl_NumWorkGroups.y] = gain;
}
