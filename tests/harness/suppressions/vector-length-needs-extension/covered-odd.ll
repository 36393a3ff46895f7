; spvhound-settings: --no-spirv-ext
; Subject: llvm-to-spirv@23
; Five components cannot be regrouped.
target triple = "spir64-unknown-unknown"
define spir_func void @f() {
  %lane = extractelement <5 x i32> zeroinitializer, i32 0
  ret void
}
