; spvhound-settings: -mtriple=spirv-unknown-vulkan1.3-compute
define spir_func void @flow.e93(i32 %0) {
  switch i32 %0, label %n0.end [
    i32 0, label %n0.a
    i32 1, label %n0.a
    i32 2, label %n0.b
  ]
n0.a:
  br i1 false, label %n1, label %n1.end
n1:
  br label %done
n1.end:
  br label %n2.end
n2.end:
  br label %n0.b
n0.b:
  ret void
n0.end:
  br label %done
done:
  ret void
}
