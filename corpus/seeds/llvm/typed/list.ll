; A struct that points to its own type, and casts between pointers.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

%struct.Node = type { i64, %struct.Node addrspace(1)* }

declare void @llvm.memset.p1i8.i64(i8 addrspace(1)*, i8, i64, i1)

define spir_func void @clear_next(%struct.Node addrspace(1)* %node) {
  %link = getelementptr %struct.Node, %struct.Node addrspace(1)* %node, i64 0, i32 1
  %next = load %struct.Node addrspace(1)*, %struct.Node addrspace(1)* addrspace(1)* %link
  %bytes = bitcast %struct.Node addrspace(1)* %next to i8 addrspace(1)*
  call void @llvm.memset.p1i8.i64(i8 addrspace(1)* %bytes, i8 0, i64 16, i1 false)
  ret void
}

!opencl.ocl.version = !{!0}
!0 = !{i32 2, i32 0}
