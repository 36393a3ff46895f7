; Subject: llc@22
; OpenCL has no memory scope 77.
declare spir_func void @_Z18work_group_barrierj12memory_scope(i32, i32)
define spir_func void @f() {
  call spir_func void @_Z18work_group_barrierj12memory_scope(i32 1, i32 77)
  ret void
}
