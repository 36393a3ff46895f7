; Subject: llc@22
; Core SPIR-V has no pointer to a function.
@table = addrspace(1) global ptr @f
define spir_func void @f() {
  ret void
}
