target triple = "spir64-unknown-unknown"
define private spir_func i32 @f() {
  ret i32 0
}
