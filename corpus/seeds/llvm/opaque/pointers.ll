; Pointers whose pointee must be inferred from their uses.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

define spir_func i64 @pick(ptr addrspace(1) %a, ptr addrspace(1) %b, i32 %which) {
  %first = icmp eq i32 %which, 0
  %chosen = select i1 %first, ptr addrspace(1) %a, ptr addrspace(1) %b
  %cell = getelementptr i32, ptr addrspace(1) %chosen, i32 %which
  store i32 %which, ptr addrspace(1) %cell, align 4
  %address = ptrtoint ptr addrspace(1) %cell to i64
  ret i64 %address
}

!opencl.ocl.version = !{!0}
!0 = !{i32 2, i32 0}
