// Subject: mlir-to-llvm@22
// Nothing calls the builtin of that name, and the fault lies elsewhere.
spirv.module Logical GLSL450 {
  spirv.func @_Z22__spirv_ControlBarrieriii(%x: ui64) "None" {
    %least = spirv.GroupNonUniformSMin <Subgroup> <Reduce> %x : ui64 -> ui64
    spirv.Return
  }
}
