; spvhound-settings: -O1
define void @swizzle() {
  call void @llvm.memmove.p0.p2.i32(ptr null, ptr addrspace(2) null, i32 0, i1 false)
  ret void
}
declare void @llvm.memmove.p0.p2.i32(ptr writeonly captures(none), ptr addrspace(2) readonly captures(none), i32, i1 immarg) #0
attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
