; Subject: llvm-to-spirv@23
; An untyped pointer is a physical pointer type, so it may be a component.
target triple = "spir64-unknown-unknown"
define spir_func void @f(<2 x ptr addrspace(1)> %pointers) {
  ret void
}
