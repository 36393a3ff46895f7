target triple = "spir64-unknown-unknown"
declare spir_func i64 @_Z12__spirv_LoadPl(ptr)
define spir_func i32 @flow.63e() {
done:
  %0 = call spir_func i64 @_Z12__spirv_LoadPl(ptr null)
  %1 = trunc i64 %0 to i1
  ret i32 0
}
