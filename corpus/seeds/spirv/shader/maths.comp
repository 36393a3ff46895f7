// spvhound-settings: env=vulkan1.0
#version 450
shared vec2 v;
shared uint bits;
void main() {
    ivec2 exponent;
    mat2 m = inverse(outerProduct(v, frexp(v, exponent)));
    v = mix(ldexp(v * m, exponent), unpackHalf2x16(bits), isnan(v * determinant(m * m)));
    bits = uaddCarry(bitfieldInsert(bits, floatBitsToUint(v.x), 4, 8), bitCount(bits), bits);
}
