; spvhound-settings: -mtriple=spirv-unknown-vulkan1.3-compute
; Subject: llc@22
; Vulkan has no vectors of 8 components.
@g = internal addrspace(10) global <8 x i32> zeroinitializer
define void @main() #0 {
  store <8 x i32> zeroinitializer, ptr addrspace(10) @g
  ret void
}
attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
