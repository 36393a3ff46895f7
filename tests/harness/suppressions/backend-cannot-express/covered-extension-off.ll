; Subject: llc@22
; Intel's address space of code needs an extension.
define spir_func void @f(ptr addrspace(9) %code) {
  ret void
}
