; spvhound-settings: -mtriple=spirv-unknown-vulkan1.3-compute
; Subject: llc@22
; A shader can copy only whole objects.
@from = internal addrspace(10) global i32 0
@to = internal addrspace(10) global i32 0
define void @main() #0 {
  call void @llvm.memcpy.p10.p10.i64(ptr addrspace(10) @to, ptr addrspace(10) @from, i64 3, i1 false)
  ret void
}
attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
