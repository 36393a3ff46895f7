; Atomic instructions and builtins on local and global memory.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

@shared = internal addrspace(3) global i32 undef, align 4

declare spir_func i32 @_Z10atomic_addPU3AS1Vii(i32 addrspace(1)*, i32)

define spir_kernel void @count(i32 addrspace(1)* %total) {
  %before = atomicrmw add i32 addrspace(3)* @shared, i32 1 seq_cst
  %after = call spir_func i32 @_Z10atomic_addPU3AS1Vii(i32 addrspace(1)* %total, i32 %before)
  store volatile i32 %after, i32 addrspace(3)* @shared, align 4
  ret void
}

!opencl.ocl.version = !{!0}
!0 = !{i32 2, i32 0}
