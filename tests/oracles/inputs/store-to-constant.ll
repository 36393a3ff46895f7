define i32 @tally() {
  call void @llvm.masked.store.v2i48.p2(<2 x i32> splat (i32 2), ptr addrspace(2) null, <2 x i1> splat (i1 true))
  ret i32 0
}
declare void @llvm.masked.store.v2i48.p2(<2 x i32>, ptr addrspace(2) captures(none), <2 x i1>) #0
attributes #0 = { nocallback nofree nosync nounwind willreturn memory(argmem: write) }
