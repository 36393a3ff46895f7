; Subject: llvm-to-spirv@14
; The translator writes bfloat as a second half.
target triple = "spir64-unknown-unknown"
define spir_func void @f(half %x, bfloat %y) {
  ret void
}
