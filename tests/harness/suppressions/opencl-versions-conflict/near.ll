; Subject: llvm-to-spirv@14
; Linking repeats the version, which is no conflict.
target triple = "spir64-unknown-unknown"
!opencl.ocl.version = !{!0, !0}
!0 = !{i32 2, i32 0}
define spir_func void @f(i1 %bit) {
  %sum = add i1 %bit, %bit
  ret void
}
