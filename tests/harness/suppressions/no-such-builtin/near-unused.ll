; Subject: llc@22
; Nothing calls the mistyped builtin.
target triple = "spir64-unknown-unknown"
declare spir_func i32 @_Z3dotDv4_lDv4_l(<4 x i64>, <4 x i64>)
define spir_func void @f(i1 %bit, ptr %out) {
  %product = mul i1 %bit, %bit
  store i1 %product, ptr %out
  ret void
}
