target triple = "spir64-unknown-unknown"
define spir_func i64 @pick(i32 %0) {
  %2 = alloca { i32, float }, align 8
  %3 = getelementptr inbounds [8 x i32], ptr %2, i32 0, i32 %0, !llvm.index.group !0
  ret i64 0
}
!0 = distinct !{}
