target triple = "spir-unknown-unknown"
%structtype.4 = type { half, i16 }
define internal spir_func %structtype.4 @0(%structtype.4 %0) {
  ret %structtype.4 %0
}
define internal spir_func void @1() {
  ret void
}
