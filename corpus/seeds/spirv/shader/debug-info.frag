// spvhound-settings: env=vulkan1.1
// compile-with: -gV
#version 450
struct Pair { float cells[2]; };
layout(location = 0) out vec2 colour;
void main() {
    Pair pair;
    colour = vec2(pair.cells[0]);
}
