target triple = "spir64-unknown-unknown"
declare spir_func i32 @_Z12__spirv_LoadPj(ptr)
define spir_func i64 @pick() {
  %1 = call spir_func i32 @_Z12__spirv_LoadPj(ptr null)
  %2 = extractelement <16 x i8> zeroinitializer, i32 %1
  ret i64 0
}
