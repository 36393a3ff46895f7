// spvhound-settings: --convert-gpu-to-spirv
gpu.module @kernels {
  gpu.func @sum_rows() kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<subgroup_size = 32>} {
    %c-1 = arith.constant -1 : index
    %cst = arith.constant dense<0> : vector<2xindex>
    %0 = vector.insert %c-1, %cst [%c-1] : index into vector<2xindex>
    gpu.return
  }
}
