; Subject: llc@22
; SPIR-V has no 128-bit float.
define spir_func void @f(fp128 %x) {
  ret void
}
