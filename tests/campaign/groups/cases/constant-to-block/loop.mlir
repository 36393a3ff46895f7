// spvhound-settings: --test-spirv-roundtrip
spirv.module Physical32 OpenCL requires #spirv.vce<v1.0, [Addresses, Kernel], []> {
  spirv.func @scale(%arg0: i32) "None" {
    %cst1_i32 = spirv.Constant 1 : i32
    %0 = spirv.SpecConstantOperation wraps "spirv.UDiv"(%cst1_i32, %cst1_i32) : (i32, i32) -> i32
    spirv.mlir.loop control(DontUnroll) {
      spirv.Branch ^bb1(%0 : i32)
    ^bb1(%1: i32):
      spirv.Unreachable
    ^bb2:
      spirv.Branch ^bb1(%arg0 : i32)
    ^bb3:
      spirv.mlir.merge
    }
    spirv.Return
  }
}
