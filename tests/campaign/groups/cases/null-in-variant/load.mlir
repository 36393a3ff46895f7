// spvhound-settings: --convert-gpu-to-spirv
gpu.module @kernels {
  gpu.func @sum_rows(%arg0: memref<8xf16, 12>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 1, 1]>} {
    %c0 = arith.constant 0 : index
    %0 = vector.load %arg0[%c0] : memref<8xf16, 12>, vector<2xf16>
    gpu.return
  }
}
