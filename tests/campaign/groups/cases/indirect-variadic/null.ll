; spvhound-settings: --spirv-ext=+SPV_INTEL_function_pointers
target triple = "spir64-unknown-unknown"
@.str.13.0 = external dso_local unnamed_addr addrspace(2) constant [3 x i8]
define spir_kernel void @main(ptr addrspace(1) %0, ptr addrspace(1) %v) {
  %2 = call spir_func ptr addrspace(1) @f(half 0xH0000)
  %3 = select i1 false, ptr null, ptr null
  %n.13 = call spir_func i32 (ptr addrspace(2), ...) %3(ptr addrspace(2) null, ptr addrspace(2) null)
  ret void
}
declare noundef i32 @llvm.spv.num.subgroups() #0
declare spir_func ptr addrspace(1) @f(half)
attributes #0 = { nounwind willreturn memory(none) }
