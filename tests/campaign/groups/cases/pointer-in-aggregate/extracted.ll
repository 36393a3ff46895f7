target triple = "spir64-unknown-unknown"
define spir_kernel void @count() {
  %1 = extractvalue [4 x ptr addrspace(3)] zeroinitializer, 2
  %before = atomicrmw add ptr addrspace(3) %1, i32 1 seq_cst, align 4
  ret void
}
