// spvhound-settings: env=vulkan1.2
#version 460
#extension GL_EXT_multiview : require
#extension GL_ARB_shader_viewport_layer_array : require
layout(location = 0, component = 1) in ivec2 cell;
invariant gl_Position;
void main() {
    gl_Layer = gl_ViewIndex;
    gl_ViewportIndex = gl_DrawID + gl_BaseVertex;
    gl_Position = vec4(cell, gl_InstanceIndex, 1);
}
