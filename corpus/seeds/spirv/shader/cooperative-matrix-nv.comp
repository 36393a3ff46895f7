// spvhound-settings: env=vulkan1.1
#version 450
#pragma use_vulkan_memory_model
#extension GL_NV_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) buffer Cells { float cells[]; };
void main() {
    fcoopmatNV<32, gl_ScopeSubgroup, 8, 8> tile;
    coopMatLoadNV(tile, cells, 0, tile.length(), false);
    coopMatStoreNV(coopMatMulAddNV(tile, tile, tile), cells, 0, 8, true);
}
