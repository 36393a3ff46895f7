target triple = "spir64-unknown-unknown"
declare spir_func i32 @_Z3dotDv4_hDv4_c(<4 x i8>, <4 x i8>)
define spir_func i64 @pick() {
  %1 = call spir_func i32 @_Z3dotDv4_hDv4_c(<4 x i8> zeroinitializer, <4 x i8> zeroinitializer)
  ret i64 0
}
