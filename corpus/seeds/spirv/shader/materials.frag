#version 310 es
// spvhound-settings: env=vulkan1.0
precision mediump float;
layout(binding = 0) uniform sampler2D layers[2];
layout(binding = 2) uniform Palette { vec4 tints[3]; } palette;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;
vec4 fetch(sampler2D layer) {
    vec4 texel = texture(layer, uv);
    if (texel.a < 0.5) discard;
    if (texel.r > texel.g) return texel.bgra;
    return clamp(texel, 0.0, 1.0);
}
void main() {
    vec4 tints[3] = palette.tints;
    colour = mix(fetch(layers[0]), fetch(layers[1]), tints[int(uv.x)]);
}
