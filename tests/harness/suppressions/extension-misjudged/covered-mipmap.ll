; Subject: llvm-to-spirv@23
; It writes to one level of a mipmap.
target triple = "spir64-unknown-unknown"
declare spir_func void @_Z12write_imagef14ocl_image2d_woDv2_iiDv4_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1), <2 x i32>, i32, <4 x float>)
define spir_kernel void @k(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %image, i32 %level) {
  call spir_func void @_Z12write_imagef14ocl_image2d_woDv2_iiDv4_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %image, <2 x i32> zeroinitializer, i32 %level, <4 x float> zeroinitializer)
  ret void
}
!opencl.ocl.version = !{!0}
!0 = !{i32 2, i32 0}
