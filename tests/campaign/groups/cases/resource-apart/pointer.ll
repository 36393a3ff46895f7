; spvhound-settings: -mtriple=spirv-unknown-vulkan1.3-compute
@name = private constant [5 x i8] c"data\00"
define void @main() #0 {
  %buffer = call target("spirv.VulkanBuffer", [0 x float], 12, 1) @llvm.spv.resource.handlefrombinding.tspirv.VulkanBuffer_a0f32_12_1t(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %cell = call ptr addrspace(11) @llvm.spv.resource.getpointer.p11.tspirv.VulkanBuffer_a0f32_12_1t(target("spirv.VulkanBuffer", [0 x float], 12, 1) %buffer, i32 0)
  %1 = getelementptr inbounds float, ptr addrspace(11) %cell, i32 0
  store float 0.000000e+00, ptr addrspace(11) %1, align 4
  ret void
}
declare ptr addrspace(11) @llvm.spv.resource.getpointer.p11.tspirv.VulkanBuffer_a0f32_12_1t(target("spirv.VulkanBuffer", [0 x float], 12, 1), i32) #1
declare target("spirv.VulkanBuffer", [0 x float], 12, 1) @llvm.spv.resource.handlefrombinding.tspirv.VulkanBuffer_a0f32_12_1t(i32, i32, i32, i32, ptr) #1
attributes #0 = { "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(none) }
