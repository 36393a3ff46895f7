// spvhound-settings: --spirv-promote-to-replicated-constants
spirv.module Logical GLSL450 {
  spirv.func @main() "None" {
    %cst_vec_4xi8 = spirv.Constant dense<0> : vector<4xi8>
    %0 = spirv.Variable init(%cst_vec_4xi8) : !spirv.ptr<vector<4xi8>, Function>
    spirv.Return
  }
}
