define spir_func void @f() {
  %1 = call <4 x double> @llvm.powi.v4f64.i32(<4 x double> <double 5.000000e-01, double 5.000000e-01, double 0.000000e+00, double -1.000000e+00>, i32 0)
  store <4 x double> %1, ptr null, align 32
  ret void
}
declare <4 x double> @llvm.powi.v4f64.i32(<4 x double>, i32) #0
attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
