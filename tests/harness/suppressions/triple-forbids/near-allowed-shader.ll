; spvhound-settings: -mtriple=spirv-unknown-vulkan1.3-compute
; Subject: llc@22
; The backend itself adds a decoration of kernels to this shader.
@in = internal addrspace(10) global float 0.0
@out = internal addrspace(10) global i32 0
define void @main() #0 {
  %x = load float, ptr addrspace(10) @in
  %y = call i32 @llvm.fptosi.sat.i32.f32(float %x)
  store i32 %y, ptr addrspace(10) @out
  ret void
}
attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
