target triple = "spir64-unknown-unknown"
declare spir_func i32 @_Z25atomic_fetch_xor_explicitPU3AS4VU7_Atomicjj12memory_order12memory_scope(ptr addrspace(4), i32, i32, i32)
define spir_kernel void @scan() {
  br label %1
1:
  %2 = phi i32 [ 0, %0 ]
  %3 = call spir_func i32 @_Z25atomic_fetch_xor_explicitPU3AS4VU7_Atomicjj12memory_order12memory_scope(ptr addrspace(4) null, i32 %2, i32 %2, i32 1)
  ret void
}
