; Subject: llc@22
; The validator stops at a fault that has nothing to do with the address.
define spir_func void @f(<5 x i32> %vector, ptr %out) {
  store ptr @f, ptr %out
  ret void
}
