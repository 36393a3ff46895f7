; spvhound-settings: -mtriple=spirv-unknown-vulkan1.3-compute
define void @main() #0 {
  %cell = call ptr addrspace(11) @llvm.spv.resource.getpointer.p11.tspirv.VulkanBuffer_a0f32_12_1t(target("spirv.VulkanBuffer", [0 x float], 12, 1) undef, i32 0)
  store float 0.000000e+00, ptr addrspace(11) %cell, align 4
  ret void
}
declare ptr addrspace(11) @llvm.spv.resource.getpointer.p11.tspirv.VulkanBuffer_a0f32_12_1t(target("spirv.VulkanBuffer", [0 x float], 12, 1), i32) #1
attributes #0 = { "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(none) }
