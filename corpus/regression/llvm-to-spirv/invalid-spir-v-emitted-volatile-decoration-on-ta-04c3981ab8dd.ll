target triple = "spir64-unknown-unknown"
define spir_func void @f() {
  %r.84 = atomicrmw volatile max ptr addrspace(4) null, i64 0 syncscope("device") monotonic, align 8
  ret void
}
