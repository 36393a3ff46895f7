// spvhound-settings: env=vulkan1.2
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer Numbers { int64_t wide; f16vec2 halves; i16vec2 shorts; u8vec4 bytes; } n;
void main() {
    n.halves += f16vec2(n.shorts);
    n.wide = int64_t(pack32(n.bytes)) / -n.wide;
    n.bytes.x = uint8_t(n.wide);
}
