// spvhound-settings: env=vulkan1.1
#version 450
layout(vertices = 3) out;
layout(location = 0) in vec2 uv[];
layout(location = 0) patch out vec2 centre;
void main() {
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    barrier();
    centre = uv[0];
    gl_TessLevelOuter[0] = gl_TessLevelInner[0] = gl_PatchVerticesIn;
}
