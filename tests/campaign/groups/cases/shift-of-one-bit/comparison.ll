target triple = "spir64-unknown-unknown"
define void @loop.88e() {
latch:
  %r.3fb = shl nuw i1 false, false
  %0 = zext i1 %r.3fb to i64
  %1 = icmp ugt i64 %0, 0
  ret void
}
