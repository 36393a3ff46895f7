; spvhound-settings: -O2
declare spir_func i32 @__enqueue_kernel_events_varargs(target("spirv.Queue"), i32, ptr, i32, ptr addrspace(4), ptr addrspace(4), ptr addrspace(4), ptr addrspace(4), i32, ptr)
define spir_kernel void @__k_block_invoke_kernel(ptr addrspace(4) %0, ptr addrspace(3) %1) {
  ret void
}
define spir_func void @f.1(target("spirv.Queue") %0, i32 %1, i32 %2, ptr addrspace(4) %3, ptr addrspace(4) %4) {
  %6 = alloca [1 x i32], align 4
  %7 = alloca { i32, i32 }, align 8
  %8 = addrspacecast ptr %7 to ptr addrspace(4)
  %9 = getelementptr [1 x i32], ptr %6, i32 0, i32 0
  %10 = call spir_func i32 @__enqueue_kernel_events_varargs(target("spirv.Queue") %0, i32 %1, ptr null, i32 %2, ptr addrspace(4) %3, ptr addrspace(4) %4, ptr addrspace(4) addrspacecast (ptr @__k_block_invoke_kernel to ptr addrspace(4)), ptr addrspace(4) %8, i32 1, ptr %9)
  ret void
}
