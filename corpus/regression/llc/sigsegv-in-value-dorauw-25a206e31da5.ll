%struct.S = type { double, bfloat, float }
@alias = alias %struct.S (<4 x ptr addrspace(1)>), ptr @f.1
define spir_func %struct.S @f.1(<4 x ptr addrspace(1)> %0) {
  ret %struct.S zeroinitializer
}
define spir_func void @f() {
  store ptr @alias, ptr null, align 8
  ret void
}
