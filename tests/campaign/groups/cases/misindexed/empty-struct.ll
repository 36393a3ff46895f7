target triple = "spir64-unknown-unknown"
define spir_func void @loop.230(ptr %0) {
latch:
  %1 = getelementptr {}, ptr %0, i32 0
  %at = getelementptr inbounds [8 x i32], ptr %0, i32 0, i32 0, !llvm.index.group !0
  ret void
}
!0 = distinct !{}
