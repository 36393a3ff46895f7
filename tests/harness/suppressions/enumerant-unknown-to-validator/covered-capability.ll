; Subject: llvm-to-spirv@23
; This needs the capability of SPV_INTEL_bfloat16_arithmetic.
target triple = "spir64-unknown-unknown"
define spir_func void @f(ptr addrspace(1) %p, bfloat %x) {
  %old = atomicrmw fsub ptr addrspace(1) %p, bfloat %x acquire
  ret void
}
