target triple = "spir64-unknown-unknown"
declare spir_func i32 @_Z21dot_4x8packed_uu_uintjj(i32, i32)
define spir_func void @swizzle(i32 %0) {
  %2 = call spir_func i32 @_Z21dot_4x8packed_uu_uintjj(i32 %0, i32 %0)
  store i32 %2, ptr null, align 4
  ret void
}
