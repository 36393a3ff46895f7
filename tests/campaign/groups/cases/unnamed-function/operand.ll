target triple = "spir64-unknown-unknown"
define internal spir_func i8 @0(i8 %0) {
  %2 = and i8 %0, 7
  %3 = lshr i8 7, %2
  ret i8 %3
}
define internal spir_func void @1([1 x <4 x i8>] %0) {
  ret void
}
