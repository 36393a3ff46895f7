target triple = "spir64-unknown-unknown"
@g = addrspace(1) global ptr @f
declare spir_func <{ double, <4 x i8>, ptr addrspace(1) }> @f(<2 x half>, <{}>)
define spir_func void @swizzle() {
  %1 = load ptr, ptr addrspace(1) @g, align 8
  ret void
}
