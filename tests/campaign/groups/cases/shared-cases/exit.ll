; spvhound-settings: -mtriple=spirv-unknown-vulkan1.3-compute
define internal spir_func void @flow.5d8(i32 %0) {
  switch i32 %0, label %n0.end [
    i32 0, label %n0.a
    i32 1, label %n0.b
    i32 9, label %n0.b
  ]
n0.a:
  br i1 false, label %n1, label %n1.end
n1:
  ret void
n1.end:
  br label %n0.end
n0.b:
  ret void
n0.end:
  ret void
}
