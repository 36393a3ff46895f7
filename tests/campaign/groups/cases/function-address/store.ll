; spvhound-settings: --spirv-ext=all
target triple = "spir64-unknown-unknown"
define spir_func i32 @flow.43b(i32 %n) {
done:
  store ptr @flow.43b, ptr null, align 8
  ret i32 0
}
