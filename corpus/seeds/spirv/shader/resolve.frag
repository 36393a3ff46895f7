// spvhound-settings: env=vulkan1.1
#version 450
#extension GL_ARB_sparse_texture2 : require
layout(binding = 0) uniform sampler2DMS samples;
layout(binding = 1, input_attachment_index = 0) uniform subpassInput previous;
layout(location = 0, index = 1) out vec4 colour;
void main() {
    int code = sparseTexelFetchARB(samples, ivec2(gl_FragCoord), gl_SampleID, colour);
    if (!sparseTexelsResidentARB(code))
        colour = subpassLoad(previous) + texelFetch(samples, ivec2(0), 0);
    gl_SampleMask[0] = textureSamples(samples);
}
