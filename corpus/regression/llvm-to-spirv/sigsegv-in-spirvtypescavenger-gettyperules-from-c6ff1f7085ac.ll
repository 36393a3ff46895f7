target triple = "spir64-unknown-unknown"
define spir_kernel void @count() {
  %1 = getelementptr ptr addrspace(1), ptr null
  ret void
}
