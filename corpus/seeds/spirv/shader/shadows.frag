// spvhound-settings: env=vulkan1.1
#version 450
layout(binding = 0) uniform sampler2DShadow shadow;
layout(binding = 1) uniform samplerCubeArray sky;
layout(location = 0) centroid in vec4 place;
layout(location = 0) out vec4 colour;
layout(depth_less) out float gl_FragDepth;
void main() {
    colour = textureGather(shadow, place.xy, place.z) + textureGather(sky, place, 2);
    gl_FragDepth = texture(shadow, place.xyz) + textureQueryLod(sky, place.xyz).x +
                   textureQueryLevels(sky) + textureSize(sky, 0).z;
}
