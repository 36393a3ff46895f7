// spvhound-settings: --spirv-promote-to-replicated-constants
spirv.module Logical Vulkan {
  spirv.func @main() "None" {
    %cst_vec_4xi32 = spirv.Constant dense<1> : vector<4xi32>
    %0 = spirv.SpecConstantOperation wraps "spirv.UGreaterThan"(%cst_vec_4xi32, %cst_vec_4xi32) : (vector<4xi32>, vector<4xi32>) -> vector<4xi1>
    spirv.Return
  }
}
