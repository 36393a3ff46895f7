; Subject: llc@22
; The call lacks the argument.
declare spir_func void @g(i32)
define spir_func void @f() {
  call spir_func void @g()
  ret void
}
