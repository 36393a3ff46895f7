// spvhound-settings: env=vulkan1.2
#version 450
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_fragment_shader_barycentric : require
layout(set = 1, binding = 0) uniform sampler1D ramps[];
layout(location = 0) pervertexEXT in int material[];
layout(location = 0) out vec4 colour;
void main() {
    colour = texture(ramps[nonuniformEXT(material[1])], gl_BaryCoordEXT.x);
}
