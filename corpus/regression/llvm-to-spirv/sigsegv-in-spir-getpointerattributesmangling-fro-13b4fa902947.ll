target triple = "spir64-unknown-unknown"
define spir_func i64 @pick(i32 %0) {
  %pair.9df = cmpxchg weak ptr addrspace(5) null, i32 %0, i32 %0 seq_cst acquire, align 4
  ret i64 0
}
