target triple = "spir64-unknown-unknown"
declare spir_func i1 @_Z28atomic_compare_exchange_weakPU3AS3VU7_AtomicmPU3AS4mm(ptr addrspace(3), ptr addrspace(4), i64)
define spir_kernel void @fill() {
  %1 = call spir_func i1 @_Z28atomic_compare_exchange_weakPU3AS3VU7_AtomicmPU3AS4mm(ptr addrspace(3) null, ptr addrspace(4) null, i64 0)
  ret void
}
