; Subject: llvm-to-spirv@14
; A module has one version of OpenCL C.
target triple = "spir64-unknown-unknown"
!opencl.ocl.version = !{!0, !1}
!0 = !{i32 1, i32 2}
!1 = !{i32 2, i32 0}
