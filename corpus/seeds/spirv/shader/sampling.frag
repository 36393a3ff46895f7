// spvhound-settings: env=vulkan1.0
#version 450
layout(binding = 0) uniform texture2D picture;
layout(binding = 1) uniform sampler filtering;
layout(location = 0) in vec3 uv;
layout(location = 0) out vec4 colour;
void main() {
    colour = texture(sampler2D(picture, filtering), uv.xy, 0.5) +
             textureGradOffset(sampler2D(picture, filtering), uv.xy, dFdx(uv.xy), uv.yz, ivec2(1)) +
             textureProjLod(sampler2D(picture, filtering), uv, 1.0);
}
