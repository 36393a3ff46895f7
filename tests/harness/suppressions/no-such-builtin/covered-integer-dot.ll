; Subject: llc@22
; OpenCL has no dot product of 64-bit integers.
declare spir_func i32 @_Z3dotDv4_lDv4_l(<4 x i64>, <4 x i64>)
define spir_func void @texel() {
  %1 = call spir_func i32 @_Z3dotDv4_lDv4_l(<4 x i64> zeroinitializer, <4 x i64> zeroinitializer)
  ret void
}
