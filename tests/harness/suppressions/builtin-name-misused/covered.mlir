// Subject: mlir-to-llvm@22
// The builtin of that name has three parameters.
spirv.module Logical GLSL450 {
  spirv.func @_Z22__spirv_ControlBarrieriii() "None" {
    spirv.ControlBarrier <Subgroup>, <Workgroup>, <None>
    spirv.Return
  }
}
