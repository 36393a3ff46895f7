target triple = "spir64-unknown-unknown"
declare spir_func i1 @_Z39atomic_compare_exchange_strong_explicitPU3AS1VU7_AtomicdPU3AS4dd12memory_order12memory_order12memory_scope(ptr addrspace(1), ptr addrspace(4), double, i32, i32, i32)
declare noundef i32 @llvm.spv.subgroup.id() #0
define spir_kernel void @blend(ptr addrspace(1) %0) {
  %2 = call i32 @llvm.spv.subgroup.id()
  %3 = call spir_func i1 @_Z39atomic_compare_exchange_strong_explicitPU3AS1VU7_AtomicdPU3AS4dd12memory_order12memory_order12memory_scope(ptr addrspace(1) %0, ptr addrspace(4) null, double 0.000000e+00, i32 4, i32 %2, i32 4)
  ret void
}
attributes #0 = { nounwind willreturn memory(none) }
