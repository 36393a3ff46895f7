target triple = "spir64-unknown-unknown"
declare spir_func i1 @_Z33atomic_flag_test_and_set_explicitPU3AS4VU7_Atomici12memory_order(ptr addrspace(4), i32)
define spir_kernel void @fill(i32 %0) {
  %2 = call spir_func i1 @_Z33atomic_flag_test_and_set_explicitPU3AS4VU7_Atomici12memory_order(ptr addrspace(4) null, i32 %0)
  ret void
}
