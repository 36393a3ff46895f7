// spvhound-settings: --convert-gpu-to-spirv
gpu.module @kernels {
  gpu.func @sum_rows(%arg0: index, %arg1: memref<8xindex, 4>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [4, 1, 1]>} {
    %cst = arith.constant dense<[3, 1, 4, 65536]> : vector<4xindex>
    vector.store %cst, %arg1[%arg0] : memref<8xindex, 4>, vector<4xindex>
    gpu.return
  }
}
