// spvhound-settings: env=vulkan1.1
#version 450
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_vote : require
shared uint result;
void main() {
    uvec4 votes = subgroupBallot(subgroupAllEqual(result) != subgroupElect());
    result = subgroupClusteredAdd(subgroupBallotBitCount(votes & gl_SubgroupLtMask), 4) +
             subgroupShuffleXor(subgroupQuadSwapDiagonal(gl_SubgroupInvocationID), 1u) +
             subgroupBroadcast(gl_SubgroupSize, 0);
}
