// spvhound-settings: env=vulkan1.2
#version 450
#extension GL_EXT_buffer_reference2 : require
layout(buffer_reference) buffer Node;
layout(buffer_reference, std430) buffer Node { Node next; int value; };
layout(push_constant) uniform Push { Node head; } push;
void main() {
    Node node = push.head + 1;
    node.next.value = node.value;
}
