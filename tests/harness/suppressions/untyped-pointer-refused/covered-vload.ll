; Subject: llvm-to-spirv@23
; vloadn takes any pointer type.
target triple = "spir64-unknown-unknown"
declare spir_func <4 x float> @_Z6vload4mPU3AS1Kf(i64, ptr addrspace(1))
define spir_func void @f(ptr addrspace(1) %p) {
  %v = call spir_func <4 x float> @_Z6vload4mPU3AS1Kf(i64 0, ptr addrspace(1) %p)
  ret void
}
!opencl.ocl.version = !{!0}
!0 = !{i32 2, i32 0}
