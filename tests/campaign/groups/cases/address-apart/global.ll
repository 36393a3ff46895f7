@g = addrspace(1) global ptr @swizzle
define { i32, float } @swizzle(<4 x float> %0, { i32, float } %1) {
  %3 = load ptr, ptr addrspace(1) @g, align 8
  ret { i32, float } zeroinitializer
}
