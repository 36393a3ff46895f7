target triple = "spir64-unknown-unknown"
define spir_func void @swizzle(i32 %0) {
  %2 = trunc i32 %0 to i1
  %3 = zext i1 %2 to i16
  store i16 %3, ptr null, align 2
  ret void
}
