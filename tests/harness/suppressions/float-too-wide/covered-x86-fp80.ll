; Subject: llc@22
; SPIR-V has no 80-bit float.
define spir_func void @f(x86_fp80 %x) {
  ret void
}
