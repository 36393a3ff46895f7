target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"
%opencl.image2d_ro_t = type opaque
%opencl.sampler_t = type opaque
define spir_func <4 x float> @texel(%opencl.image2d_ro_t addrspace(1)* %image, %opencl.sampler_t addrspace(2)* %sampler, <2 x i32> %at) {
  ret <4 x float> zeroinitializer
}
!opencl.ocl.version = !{!0}
!0 = !{i32 2, i32 0}
