// spvhound-settings: env=vulkan1.2
#version 450
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_atomic_float : require
layout(binding = 0) queuefamilycoherent buffer Mailbox { uint ready; float sum; } mailbox;
void main() {
    mailbox.sum = atomicAdd(mailbox.sum, 1.0);
    atomicStore(mailbox.ready, 1u, gl_ScopeQueueFamily, gl_StorageSemanticsBuffer,
                gl_SemanticsRelease | gl_SemanticsMakeAvailable);
    atomicLoad(mailbox.ready, gl_ScopeWorkgroup, gl_StorageSemanticsBuffer, gl_SemanticsAcquire);
}
