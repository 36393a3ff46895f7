target triple = "spir64-unknown-unknown"
define spir_func void @loop.88e() {
latch:
  %0 = shl i1 false, false
  %1 = zext i1 %0 to i64
  %2 = urem i64 %1, %1
  ret void
}
