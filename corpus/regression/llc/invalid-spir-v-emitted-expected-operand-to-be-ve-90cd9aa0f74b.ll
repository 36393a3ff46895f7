target triple = "spir64-unknown-unknown"
declare spir_func i32 @_Z3allc(i8)
define spir_kernel void @fill() {
  %1 = call spir_func i32 @_Z3allc(i8 0)
  ret void
}
