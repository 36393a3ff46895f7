// spvhound-settings: env=vulkan1.0
#version 450
layout(triangles, equal_spacing, cw) in;
layout(location = 0) patch in vec2 centre;
void main() {
    gl_Position = gl_in[0].gl_Position * gl_TessCoord.x + centre.xyxy * gl_TessLevelOuter[1];
}
