; spvhound-settings: -mtriple=spirv-unknown-vulkan1.3-compute
; A compute shader that updates a storage buffer.
@name = private constant [5 x i8] c"data\00"

define void @main() #0 {
  %id = call i32 @llvm.spv.thread.id.i32(i32 0)
  %buffer = call target("spirv.VulkanBuffer", [0 x float], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %cell = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x float], 12, 1) %buffer, i32 %id)
  %old = load float, ptr addrspace(11) %cell, align 4
  %new = call float @llvm.sqrt.f32(float %old)
  store float %new, ptr addrspace(11) %cell, align 4
  ret void
}

attributes #0 = { convergent "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" }
