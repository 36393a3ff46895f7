// spvhound-settings: --convert-spirv-to-llvm
spirv.module Logical GLSL450 {
  spirv.func @main() "None" {
    %0 = spirv.Undef : ui32
    %1 = spirv.GroupNonUniformUMax <Subgroup> <Reduce> %0 : ui32 -> ui32
    spirv.Return
  }
}
