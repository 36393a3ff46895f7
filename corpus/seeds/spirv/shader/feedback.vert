// spvhound-settings: env=opengl4.5
#version 450
layout(binding = 0) uniform atomic_uint counter;
layout(location = 0) uniform dvec2 origin;
layout(location = 0, xfb_buffer = 0, xfb_offset = 0) out Block { vec2 place; flat uint serial; } block;
void main() {
    block.place = vec2(origin) + float(gl_InstanceID);
    block.serial = atomicCounterIncrement(counter);
    gl_PointSize = 1.0;
}
