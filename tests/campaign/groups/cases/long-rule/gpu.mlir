// spvhound-settings: --convert-gpu-to-spirv
gpu.module @kernels {
  gpu.func @sum_rows(%arg0: vector<1xindex>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<subgroup_size = 32>} {
    %c0 = arith.constant 0 : index
    %cst = arith.constant 0.000000e+00 : f32
    %0 = arith.cmpf ogt, %cst, %cst : f32
    scf.if %0 {
      %1 = vector.insert %c0, %arg0 [0] : index into vector<1xindex>
    }
    gpu.return
  }
}
