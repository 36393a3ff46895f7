; spvhound-settings: --spirv-ext=all
%struct.ndrange_t = type { i32, [3 x i64], [3 x i64], [3 x i64] }
@__block_literal_global = internal addrspace(1) constant { i32, i32 } { i32 8, i32 4 }
declare spir_func i32 @__enqueue_kernel_basic_events(target("spirv.Queue"), i32, ptr, i32, ptr addrspace(4), ptr addrspace(4), ptr addrspace(4), ptr addrspace(4))
define spir_func void @f(target("spirv.Queue") %0, i32 %1, ptr %2, i32 %3, ptr addrspace(4) %4, ptr addrspace(4) %5) {
  %7 = alloca i32, align 4
  %8 = alloca ptr addrspace(4), align 8
  %9 = alloca %struct.ndrange_t, align 8
  %10 = load ptr addrspace(4), ptr %8, align 8
  %11 = call spir_func i32 @__enqueue_kernel_basic_events(target("spirv.Queue") %0, i32 %1, ptr %9, i32 %1, ptr addrspace(4) %10, ptr addrspace(4) %4, ptr addrspace(4) addrspacecast (ptr @__k_block_invoke_kernel to ptr addrspace(4)), ptr addrspace(4) addrspacecast (ptr addrspace(1) @__block_literal_global to ptr addrspace(4)))
  ret void
}
define spir_kernel void @__k_block_invoke_kernel(ptr addrspace(4) %0) {
  ret void
}
