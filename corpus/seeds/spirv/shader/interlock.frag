// spvhound-settings: env=vulkan1.3
#version 450
#extension GL_ARB_fragment_shader_interlock : require
#extension GL_EXT_demote_to_helper_invocation : require
layout(early_fragment_tests, pixel_interlock_ordered) in;
layout(location = 0) noperspective in vec2 uv;
layout(location = 0) out mediump vec2 colour;
void main() {
    beginInvocationInterlockARB();
    colour = interpolateAtOffset(uv, gl_PointCoord) + fwidthFine(uv);
    endInvocationInterlockARB();
    if (gl_FrontFacing)
        demote;
    else if (helperInvocationEXT())
        discard;
}
