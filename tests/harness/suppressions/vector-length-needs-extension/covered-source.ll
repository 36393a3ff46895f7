; spvhound-settings: --no-spirv-ext
; Subject: llvm-to-spirv@23
; No bitcast made this vector, so the pass cannot undo one.
target triple = "spir64-unknown-unknown"
define spir_func void @f() {
  %lane = extractelement <6 x i32> zeroinitializer, i32 3
  ret void
}
