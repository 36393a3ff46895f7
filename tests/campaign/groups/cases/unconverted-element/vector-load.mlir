// spvhound-settings: --convert-vector-to-spirv
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int8, Int16, Int64, Float16, Float64], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @sum_rows(%arg0: memref<8xi8, #spirv.storage_class<StorageBuffer>>, %arg1: index) {
      %0 = vector.load %arg0[%arg1] : memref<8xi8, #spirv.storage_class<StorageBuffer>>, vector<1xi8>
      gpu.return
    }
  }
}
