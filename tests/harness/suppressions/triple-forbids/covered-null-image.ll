; Subject: llvm-to-spirv@23
; Only the use of the parameter shows that the null pointer is an image.
target triple = "spir64-unknown-unknown"
declare spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(ptr addrspace(1), ptr addrspace(2), <2 x i32>)
define spir_func void @read(ptr addrspace(1) %image, ptr addrspace(2) %sampler) {
  %texel = call spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(ptr addrspace(1) %image, ptr addrspace(2) %sampler, <2 x i32> zeroinitializer)
  ret void
}
define spir_kernel void @k() {
  call spir_func void @read(ptr addrspace(1) null, ptr addrspace(2) null)
  ret void
}
!opencl.ocl.version = !{!9}
!9 = !{i32 2, i32 0}
