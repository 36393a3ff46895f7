; Subject: llc@22
; The callee is no function.
target triple = "spir64-unknown-unknown"
define spir_kernel void @f() {
  %result = call spir_func half null(float 0.0, i8 0, i8 0)
  ret void
}
