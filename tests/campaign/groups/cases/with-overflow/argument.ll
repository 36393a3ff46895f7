%struct.S = type { <4 x i8>, ptr }
declare { <4 x i32>, <4 x i1> } @llvm.sadd.with.overflow.v4i32(<4 x i32>, <4 x i32>) #0
define void @swizzle(ptr %0) {
  %2 = call { <4 x i32>, <4 x i1> } @llvm.sadd.with.overflow.v4i32(<4 x i32> zeroinitializer, <4 x i32> zeroinitializer)
  %3 = call spir_func i32 %0(%struct.S zeroinitializer, { <4 x i32>, <4 x i1> } %2)
  ret void
}
attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
