; spvhound-settings: -mtriple=spirv-unknown-vulkan1.3-compute
define spir_func i32 @flow.7e9(i32 %n) {
  switch i32 %n, label %n3 [
    i32 0, label %n1
    i32 1, label %n0.b
    i32 2, label %n0.b
  ]
n1:
  br label %done
n0.b:
  br i1 false, label %n2, label %n2.end
n2:
  br label %n3
n2.end:
  br label %n0.other
n0.other:
  br label %n3
n3:
  br label %done
done:
  ret i32 0
}
