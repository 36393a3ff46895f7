// spvhound-settings: --map-memref-spirv-storage-class --convert-gpu-to-spirv --spirv-lower-abi-attrs --spirv-update-vce
// A GPU kernel that sums a row of a buffer in a loop.
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int8, Int16, Int64, Float16, Float64], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>, gpu.container_module} {
  gpu.module @kernels {
    gpu.func @sum_rows(%rows: memref<8x4xf32>, %sums: memref<8xf32>, %flags: memref<8xi32>) kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 1, 1]>} {
      %first = arith.constant 0 : index
      %step = arith.constant 1 : index
      %end = arith.constant 4 : index
      %zero = arith.constant 0.0 : f32
      %row = gpu.thread_id x
      %sum = scf.for %column = %first to %end step %step iter_args(%so_far = %zero) -> f32 {
        %cell = memref.load %rows[%row, %column] : memref<8x4xf32>
        %next = arith.addf %so_far, %cell : f32
        scf.yield %next : f32
      }
      gpu.barrier
      %positive = arith.cmpf ogt, %sum, %zero : f32
      scf.if %positive {
        %one = arith.constant 1 : i32
        %before = memref.atomic_rmw addi %one, %flags[%row] : (i32, memref<8xi32>) -> i32
        memref.store %sum, %sums[%row] : memref<8xf32>
      }
      gpu.return
    }
  }
}
