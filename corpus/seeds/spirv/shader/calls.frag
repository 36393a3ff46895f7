// spvhound-settings: env=vulkan1.0
#version 450
struct Light { vec3 direction; float power[2]; };
layout(location = 0) out vec3 colour;
Light sun = Light(vec3(0, 1, 0), float[](1.0, 0.5));
float shade(Light light, inout vec3 normal) {
    normal = normalize(cross(normal, light.direction));
    return light.power[1];
}
void main() {
    vec3 normal = gl_FragCoord.xyz;
    colour = normal * shade(sun, normal);
}
