; Subject: llvm-to-spirv@23
; The translator mistypes the argument of the sound call.
target triple = "spir64-unknown-unknown"
define spir_func void @f(ptr addrspace(1) byval(i1) %bit) {
  call spir_func void @f(ptr addrspace(1) null)
  call spir_func void null()
  ret void
}
