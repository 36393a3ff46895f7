target triple = "spir64-unknown-unknown"
define spir_func i64 @pick() {
  %1 = call double @llvm.vector.reduce.fmaximum.v4f64(<4 x double> undef)
  store double %1, ptr null, align 8
  ret i64 0
}
declare double @llvm.vector.reduce.fmaximum.v4f64(<4 x double>) #0
attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
