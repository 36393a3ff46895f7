target triple = "spir64-unknown-unknown"
define spir_func i64 @pick(ptr addrspace(1) %a, ptr addrspace(1) %b, i32 %which) {
  %1 = freeze ptr @pick
  ret i64 0
}
