// spvhound-settings: --inline
spirv.module Physical32 OpenCL {
  spirv.func @spirv_fn_35() "None" {
    spirv.Branch ^bb1
  ^bb1:
    spirv.mlir.selection {
      spirv.Return
    ^bb1:
      spirv.Return
    ^bb2:
      spirv.mlir.merge
    }
    spirv.Unreachable
  }
}
