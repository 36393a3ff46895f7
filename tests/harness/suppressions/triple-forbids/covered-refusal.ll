; Subject: llc@22
; OpenCL has no such address space, and the backend gives up on it.
define spir_func void @f(ptr addrspace(42) %p) {
  store i32 0, ptr addrspace(42) %p
  ret void
}
