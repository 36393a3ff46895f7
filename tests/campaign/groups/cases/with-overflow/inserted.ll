target triple = "spir64-unknown-unknown"
define spir_func void @f() {
  %1 = call { i8, i1 } @llvm.umul.with.overflow.i8(i8 1, i8 0)
  %2 = insertvalue { i8, i1 } %1, i1 false, 1
  ret void
}
declare { i8, i1 } @llvm.umul.with.overflow.i8(i8, i8) #0
attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
