; A constant copied into a private array.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

@weights = internal addrspace(2) constant [4 x i16] [i16 1, i16 3, i16 3, i16 1], align 2

declare void @llvm.memcpy.p0.p2.i64(ptr, ptr addrspace(2), i64, i1)

define spir_func i16 @weight(i64 %index) {
  %local = alloca [4 x i16], align 2
  call void @llvm.memcpy.p0.p2.i64(ptr align 2 %local, ptr addrspace(2) align 2 @weights, i64 8, i1 false)
  %place = getelementptr inbounds [4 x i16], ptr %local, i64 0, i64 %index
  %value = load i16, ptr %place, align 2
  ret i16 %value
}

!opencl.ocl.version = !{!0}
!0 = !{i32 2, i32 0}
