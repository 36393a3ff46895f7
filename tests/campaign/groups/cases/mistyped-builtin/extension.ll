target triple = "spir64-unknown-unknown"
declare spir_func i16 @_Z12__spirv_LoadPt(ptr)
define spir_func i32 @tally() {
entry:
  %0 = call spir_func i16 @_Z12__spirv_LoadPt(ptr null)
  %1 = zext i16 %0 to i64
  ret i32 0
}
