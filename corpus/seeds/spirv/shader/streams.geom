// spvhound-settings: env=vulkan1.1
#version 450
layout(triangles, invocations = 2) in;
layout(points, max_vertices = 3) out;
layout(location = 0, stream = 1) out float height;
void main() {
    height = gl_in[gl_InvocationID].gl_Position.y;
    gl_PrimitiveID = gl_PrimitiveIDIn;
    EmitStreamVertex(1);
    EndStreamPrimitive(1);
}
