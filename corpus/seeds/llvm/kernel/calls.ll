; A kernel with argument metadata that calls a helper and an import.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

declare spir_func void @report(i32 addrspace(4)*, i8 signext)

define internal spir_func i32 @square(i32 %x) noinline {
  %product = mul i32 %x, %x
  ret i32 %product
}

define spir_kernel void @run(i32 addrspace(1)* noalias %cell) !kernel_arg_addr_space !1 !kernel_arg_access_qual !2 !kernel_arg_type !3 !kernel_arg_base_type !3 !kernel_arg_type_qual !4 !reqd_work_group_size !5 {
  %old = load i32, i32 addrspace(1)* %cell, align 4
  %new = call spir_func i32 @square(i32 %old)
  store i32 %new, i32 addrspace(1)* %cell, align 4
  %generic = addrspacecast i32 addrspace(1)* %cell to i32 addrspace(4)*
  call spir_func void @report(i32 addrspace(4)* %generic, i8 signext 1)
  ret void
}

!1 = !{i32 1}
!2 = !{!"none"}
!3 = !{!"int*"}
!4 = !{!"restrict"}
!5 = !{i32 8, i32 1, i32 1}

!opencl.ocl.version = !{!0}
!0 = !{i32 2, i32 0}
