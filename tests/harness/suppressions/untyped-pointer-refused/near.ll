; Subject: llvm-to-spirv@23
; The extension itself forbids a pointer as the base type.
target triple = "spir64-unknown-unknown"
define spir_func void @f(ptr addrspace(1) %p) {
  %next = getelementptr ptr, ptr addrspace(1) %p, i32 1
  ret void
}
