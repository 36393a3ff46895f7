; spvhound-settings: -mtriple=spirv-unknown-vulkan1.3-compute
define internal spir_func void @flow.5b8(i32 %0) {
  switch i32 %0, label %n0.other [
    i32 0, label %n0.a
    i32 1, label %n0.a
    i32 9, label %n0.b
  ]
n0.a:
  ret void
n0.b:
  br i1 false, label %n7, label %n7.end
n7:
  br label %n0.end
n7.end:
  br i1 false, label %n8, label %n8.end
n8:
  ret void
n8.end:
  ret void
n0.other:
  br label %n0.end
n0.end:
  ret void
}
