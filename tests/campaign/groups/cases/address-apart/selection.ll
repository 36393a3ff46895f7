target triple = "spir64-unknown-unknown"
%struct.ndrange_t = type { i32, [3 x i64], [3 x i64], [3 x i64] }
declare spir_func void @_Z10ndrange_3DPm(ptr sret(%struct.ndrange_t), ptr)
define spir_kernel void @roots(ptr %0) {
  call spir_func void @_Z10ndrange_3DPm(ptr sret(%struct.ndrange_t) null, ptr %0)
  ret void
}
