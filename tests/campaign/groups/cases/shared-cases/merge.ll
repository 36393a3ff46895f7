; spvhound-settings: -mtriple=spirv-unknown-vulkan1.3-compute
define internal spir_func i32 @flow.eee(i32 %n) {
n4.end:
  br label %n6
n6:
  switch i32 %n, label %n6.next [
    i32 0, label %n7.a
    i32 1, label %n7.b
    i32 2, label %n7.b
  ]
n7.a:
  br label %n6.next
n7.b:
  br label %n6.next
n6.next:
  br i1 false, label %n6, label %n6.end
n6.end:
  ret i32 0
}
