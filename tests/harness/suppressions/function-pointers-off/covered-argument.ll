; Subject: llc@22
; Core SPIR-V cannot pass a function as an argument.
declare spir_func void @g(ptr)
define spir_func void @f() {
  call spir_func void @g(ptr @g)
  ret void
}
