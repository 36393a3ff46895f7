// spvhound-settings: --convert-gpu-to-spirv=use-64bit-index=true
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Kernel, Addresses, GenericPointer, Vector16, Int8, Int16, Int64, Float16, Float64, Int64Atomics, Linkage, Groups, GroupNonUniform, GroupNonUniformVote, GroupNonUniformArithmetic, GroupNonUniformBallot, GroupNonUniformShuffle, GroupNonUniformShuffleRelative, GroupNonUniformClustered, GroupNonUniformQuad, GroupNonUniformRotateKHR, DotProduct, DotProductInputAll, DotProductInput4x8Bit, DotProductInput4x8BitPacked], [SPV_KHR_integer_dot_product, SPV_KHR_subgroup_rotate]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @sum_rows(%arg0: i32) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<>} {
      %c32_i32 = arith.constant 32 : i32
      %shuffleResult, %valid = gpu.shuffle  down %arg0, %arg0, %c32_i32 : i32
      gpu.return
    }
  }
}
