; spvhound-settings: --no-spirv-ext
; Subject: llvm-to-spirv@23
; The pass takes this vector on, and converts a float like an integer.
target triple = "spir64-unknown-unknown"
define spir_func void @f(<3 x i64> %v) {
  %wide = bitcast <3 x i64> %v to <6 x float>
  %lane = extractelement <6 x float> %wide, i32 0
  ret void
}
