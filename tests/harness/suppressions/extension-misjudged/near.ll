; Subject: llvm-to-spirv@23
; The translator puts Volatile on a result.
target triple = "spir64-unknown-unknown"
define spir_kernel void @k(ptr addrspace(1) %p) {
  %old = atomicrmw volatile xor ptr addrspace(1) %p, i32 1 monotonic
  ret void
}
