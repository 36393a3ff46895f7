// spvhound-settings: --convert-spirv-to-llvm
spirv.module Logical GLSL450 {
  spirv.func @main() "None" {
    %0 = spirv.Undef : i32
    %1 = spirv.mlir.loop -> i32 {
      spirv.Branch ^bb1(%0 : i32)
    ^bb1(%2: i32):
      spirv.Branch ^bb3
    ^bb2:
      spirv.Branch ^bb1(%0 : i32)
    ^bb3:
      spirv.mlir.merge %2 : i32
    }
    spirv.Return
  }
}
