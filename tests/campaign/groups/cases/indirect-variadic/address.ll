; spvhound-settings: --spirv-ext=+SPV_INTEL_function_pointers
target triple = "spir64-unknown-unknown"
define spir_func i64 @pick(ptr addrspace(1) %a, ptr addrspace(1) %b, i32 %which) {
  %1 = select i1 false, ptr null, ptr @pick
  %n.9a7 = call spir_func i32 (ptr addrspace(2), ...) %1(ptr addrspace(2) null, i32 %which, double 0.000000e+00)
  ret i64 0
}
