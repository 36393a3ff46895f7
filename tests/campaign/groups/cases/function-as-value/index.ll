target triple = "spir64-unknown-unknown"
define spir_func void @loop.186(i32 %n) {
latch:
  %at = getelementptr inbounds [8 x i32], ptr @loop.186, i32 0, i32 0, !llvm.index.group !0
  ret void
}
!0 = distinct !{}
