define i32 @twice() {
  %1 = call float @llvm.vector.reduce.fmax.v2f32(<2 x float> poison)
  store float %1, ptr null, align 4
  ret i32 0
}
declare float @llvm.vector.reduce.fmax.v2f32(<2 x float>) #0
attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
