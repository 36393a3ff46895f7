target triple = "spir64-unknown-unknown"
define fastcc void @swizzle() {
  call void @llvm.memset.p3.i32(ptr addrspace(3) null, i8 -1, i32 65536, i1 false)
  ret void
}
declare void @llvm.memset.p3.i32(ptr addrspace(3) writeonly captures(none), i8, i32, i1 immarg) #0
attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: write) }
