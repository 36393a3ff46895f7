target triple = "spir64-unknown-unknown"
declare spir_func i32 @_Z12__spirv_LoadPj(ptr)
declare spir_func i32 @_Z22__spirv_SUDotAccSatKHRiiii(i32, i32, i32, i32)
define spir_func i64 @pick(i32 %0) {
  %2 = call spir_func i32 @_Z12__spirv_LoadPj(ptr null)
  %3 = call spir_func i32 @_Z22__spirv_SUDotAccSatKHRiiii(i32 %0, i32 0, i32 %2, i32 0)
  ret i64 0
}
