// spvhound-settings: env=vulkan1.0
#version 450
layout(binding = 0) uniform Camera { mat4 view; layout(row_major) mat3x2 skew; vec3 eye[2]; } camera;
layout(push_constant) uniform Push { float scale; } push;
layout(location = 0) in vec4 position;
layout(location = 0) out vec2 uv;
void main() {
    gl_Position = transpose(camera.view) * position * push.scale;
    uv = camera.skew * camera.eye[gl_VertexIndex & 1];
    gl_ClipDistance[0] = dot(uv, uv);
}
