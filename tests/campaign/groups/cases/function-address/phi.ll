; spvhound-settings: --spirv-ext=all
target triple = "spir64-unknown-unknown"
define spir_kernel void @fill(ptr addrspace(1) %out, i32 %value) {
  br label %1
1:
  %2 = phi ptr [ null, %0 ], [ @fill, %1 ]
  br i1 false, label %1, label %3
3:
  store ptr %2, ptr null, align 8
  ret void
}
