; Subject: llvm-to-spirv@23
; The translator writes a linkage type of its own internal range.
target triple = "spir64-unknown-unknown"
define private spir_func i32 @f() {
  ret i32 0
}
