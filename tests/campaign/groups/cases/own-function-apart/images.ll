target triple = "spir64-unknown-unknown"
declare spir_func void @_Z1f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 1))
define spir_kernel void @copy(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %0, target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 1) %1) {
  call spir_func void @_Z1f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %0, target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 1) %1)
  ret void
}
!opencl.ocl.version = !{!0}
!0 = !{i32 1, i32 2}
