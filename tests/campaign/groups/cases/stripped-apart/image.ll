; spvhound-settings: --spirv-ext=all
target triple = "spir64-unknown-unknown"
define spir_func float @blend(i32 %a, i64 %b, float %x, double %y) {
  %1 = call spir_func target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0) @_Z33__spirv_ConvertHandleToImageINTELm(i64 %b)
  ret float 0.000000e+00
}
declare spir_func target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0) @_Z33__spirv_ConvertHandleToImageINTELm(i64)
define spir_func i32 @f() {
  ret i32 4
}
