; Subject: llvm-to-spirv@23
; C++ for OpenCL 1.0 builds on OpenCL C 2.0.
target triple = "spir64-unknown-unknown"
!opencl.ocl.version = !{!0}
!opencl.cxx.version = !{!1}
!0 = !{i32 1, i32 2}
!1 = !{i32 1, i32 0}
