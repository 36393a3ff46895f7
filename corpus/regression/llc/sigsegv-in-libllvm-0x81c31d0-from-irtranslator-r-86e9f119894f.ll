target triple = "spir64-unknown-unknown"
define spir_kernel void @fill(ptr addrspace(1) %out, i32 %value) !spirv.ParameterDecorations !0 {
  ret void
}
!0 = !{!1, !3}
!1 = !{!2}
!2 = !{i32 5635, !"data"}
!3 = !{!4}
!4 = !{i32 5635, !"a"}
