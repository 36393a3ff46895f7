; spvhound-settings: -mtriple=spirv-unknown-vulkan1.3-compute
@.str.652.1 = private unnamed_addr constant [13 x i8] c"output.652n0\00"
@alias = alias [13 x i8], ptr @.str.652.1
define void @main() #0 {
join:
  %0 = alloca ptr, align 8
  %handle.652 = call target("spirv.VulkanBuffer", [0 x i16], 12, 1) @llvm.spv.resource.handlefrombinding.tspirv.VulkanBuffer_a0i16_12_1t(i32 1, i32 831, i32 1, i32 0, ptr @.str.652.1)
  %at.652 = call ptr addrspace(11) @llvm.spv.resource.getpointer.p11.tspirv.VulkanBuffer_a0i16_12_1t(target("spirv.VulkanBuffer", [0 x i16], 12, 1) %handle.652, i32 0)
  store ptr @alias, ptr %0, align 8
  %1 = getelementptr inbounds i8, ptr addrspace(11) %at.652, i32 0
  store i8 0, ptr addrspace(11) %1, align 1
  store i16 0, ptr addrspace(11) %at.652, align 2
  ret void
}
declare target("spirv.VulkanBuffer", [0 x i16], 12, 1) @llvm.spv.resource.handlefrombinding.tspirv.VulkanBuffer_a0i16_12_1t(i32, i32, i32, i32, ptr) #1
declare ptr addrspace(11) @llvm.spv.resource.getpointer.p11.tspirv.VulkanBuffer_a0i16_12_1t(target("spirv.VulkanBuffer", [0 x i16], 12, 1), i32) #1
attributes #0 = { "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(none) }
