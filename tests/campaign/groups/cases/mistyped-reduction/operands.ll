target triple = "spir64-unknown-unknown"
define spir_func void @f() {
  %1 = call half @llvm.vector.reduce.fminimum.v2f16(<2 x half> poison)
  store half %1, ptr null, align 2
  ret void
}
declare half @llvm.vector.reduce.fminimum.v2f16(<2 x half>) #0
attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
