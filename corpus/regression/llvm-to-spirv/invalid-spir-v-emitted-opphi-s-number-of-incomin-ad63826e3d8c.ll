; spvhound-settings: --spirv-mem2reg
target triple = "spir-unknown-unknown"
define spir_func void @flow.b34(i32 %0, i32 %1) {
n7.a:
  %2 = alloca i32, align 4
  switch i32 %0, label %n8.other [
    i32 0, label %n8.a
    i32 1, label %n8.b
    i32 2, label %n8.b
  ]
n8.a:
  store i32 %1, ptr %2, align 4
  br label %n8.b
n8.b:
  %n10.x = load i32, ptr %2, align 4
  ret void
n8.other:
  ret void
}
