target triple = "spir64-unknown-unknown"
declare spir_func i1 @_Z33atomic_flag_test_and_set_explicitPU3AS4VU7_Atomici12memory_order(ptr addrspace(4), i32)
define spir_kernel void @fill() {
  br label %1
1:
  %2 = phi i32 [ 0, %0 ]
  %3 = call spir_func i1 @_Z33atomic_flag_test_and_set_explicitPU3AS4VU7_Atomici12memory_order(ptr addrspace(4) null, i32 %2)
  ret void
}
