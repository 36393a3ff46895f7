; spvhound-settings: -mtriple=spirv-unknown-vulkan1.3-pixel --verify-machineinstrs
define internal spir_func void @flow.da6(i32 %0, target("spirv.VulkanBuffer", i32, 12, 1) %1, ptr %2) {
n4:
  %3 = mul i32 0, %0
  store i32 %3, ptr %2, align 4
  %r.3bd = call i32 @llvm.spv.resource.updatecounter.tspirv.VulkanBuffer_i32_12_1t(target("spirv.VulkanBuffer", i32, 12, 1) %1, i8 1)
  ret void
}
declare i32 @llvm.spv.resource.updatecounter.tspirv.VulkanBuffer_i32_12_1t(target("spirv.VulkanBuffer", i32, 12, 1), i8) #0
attributes #0 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite, inaccessiblemem: readwrite) }
