// Versions, capabilities and extensions that allow much of what the patterns write.
#pragma once

#define COMMON_CAPABILITIES                                                                        \
    "Int8, Int16, Int64, Float16, Float64, Int64Atomics, Linkage, Groups, GroupNonUniform, "       \
    "GroupNonUniformVote, GroupNonUniformArithmetic, GroupNonUniformBallot, "                      \
    "GroupNonUniformShuffle, GroupNonUniformShuffleRelative, GroupNonUniformClustered, "           \
    "GroupNonUniformQuad, GroupNonUniformRotateKHR, DotProduct, DotProductInputAll, "              \
    "DotProductInput4x8Bit, DotProductInput4x8BitPacked"
#define COMMON_EXTENSIONS "SPV_KHR_integer_dot_product, SPV_KHR_subgroup_rotate"

#define SHADER_REQUIREMENTS                                                                        \
    "#spirv.vce<v1.`3|3|3|6`, [Shader, Matrix, ImageQuery, VariablePointers, "                     \
    "StorageBuffer16BitAccess, StorageBuffer8BitAccess, "                                          \
    "CooperativeMatrixKHR, " COMMON_CAPABILITIES                                                   \
    "], [SPV_KHR_storage_buffer_storage_class, SPV_KHR_8bit_storage, "                             \
    "SPV_KHR_16bit_storage, SPV_KHR_variable_pointers, "                                           \
    "SPV_KHR_cooperative_matrix, " COMMON_EXTENSIONS "]>"
#define KERNEL_REQUIREMENTS                                                                        \
    "#spirv.vce<v1.3, [Kernel, Addresses, GenericPointer, Vector16, " COMMON_CAPABILITIES          \
    "], [" COMMON_EXTENSIONS "]>"
