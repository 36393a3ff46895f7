declare void @llvm.memset.p3.i32(ptr addrspace(3) writeonly captures(none), i8, i32, i1 immarg) #0
define spir_func void @f() {
  call void @llvm.memset.p3.i32(ptr addrspace(3) null, i8 -78, i32 65535, i1 false)
  ret void
}
attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: write) }
