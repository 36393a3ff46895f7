// spvhound-settings: --test-spirv-roundtrip
spirv.module Physical32 OpenCL requires #spirv.vce<v1.0, [Addresses, Kernel, Float64], []> {
  spirv.func @scale() "None" {
    %0 = spirv.Undef : i1
    %cst_vec_2xf32 = spirv.Constant dense<[4.000000e+00, -2.000000e+00]> : vector<2xf32>
    %1 = spirv.SpecConstantOperation wraps "spirv.CompositeExtract"(%cst_vec_2xf32) <{indices = [1 : i32]}> : (vector<2xf32>) -> f32
    %2 = spirv.mlir.selection -> f32 {
      spirv.BranchConditional %0, ^bb1, ^bb2(%1 : f32)
    ^bb1:
      spirv.Branch ^bb2(%1 : f32)
    ^bb2(%3: f32):
      spirv.mlir.merge %3 : f32
    }
    spirv.Branch ^bb1
  ^bb1:
    spirv.Return
  }
}
