; Subject: llc@22
; The validator stops at a fault that has nothing to do with the call.
declare spir_func void @g(i32)
define spir_func void @f(i1 %bit, ptr %out) {
  %product = mul i1 %bit, %bit
  store i1 %product, ptr %out
  call spir_func void @g()
  ret void
}
