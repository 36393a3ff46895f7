// spvhound-settings: --convert-gpu-to-spirv
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int8, Int16, Int64, Float16, Float64], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @sum_rows(%arg0: memref<8xf16>, %arg1: index) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 1, 1]>} {
      %cst = arith.constant 1.000000e+00 : f16
      memref.store %cst, %arg0[%arg1] : memref<8xf16>
      gpu.return
    }
  }
}
