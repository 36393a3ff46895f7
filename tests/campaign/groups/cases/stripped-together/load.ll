; spvhound-settings: -mtriple=spirv-unknown-vulkan1.3-compute
define void @main() #0 {
  %1 = alloca ptr addrspace(11), align 8
  %2 = load ptr addrspace(11), ptr %1, align 8
  %old = load float, ptr addrspace(11) %2, align 4
  ret void
}
attributes #0 = { "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" }
