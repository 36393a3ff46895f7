// spvhound-settings: --map-memref-spirv-storage-class --convert-memref-to-spirv
gpu.module @kernels {
  gpu.func @memcpy(%arg0: f32, %arg1: i1, %arg2: memref<8xf32, 12>) {
    %0 = ub.poison : index
    scf.if %arg1 {
      memref.store %arg0, %arg2[%0] : memref<8xf32, 12>
    }
    gpu.return
  }
}
