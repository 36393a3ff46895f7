; Subject: llvm-to-spirv@23
; The extension gives this decoration two operands, and the grammar none.
target triple = "spir64-unknown-unknown"
define spir_kernel void @k() !loop_fuse !{i32 3, i32 0} {
  ret void
}
