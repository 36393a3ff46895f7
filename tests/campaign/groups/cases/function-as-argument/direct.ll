target triple = "spir64-unknown-unknown"
define spir_func float @f() {
  call spir_func void @f.1(ptr null, ptr @f, i32 0)
  ret float 0.000000e+00
}
declare spir_func void @f.1(ptr, ptr, i32)
