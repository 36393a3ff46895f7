// spvhound-settings: --convert-spirv-to-llvm
spirv.module Logical GLSL450 {
  spirv.func @s6042() "Const" {
    %0 = spirv.Variable : !spirv.ptr<!spirv.array<2 x !spirv.matrix<2 x vector<3xf32>>>, Function>
    spirv.Return
  }
}
