target triple = "spir64-unknown-unknown"
define spir_func void @loop.5df() {
entry:
  br label %latch
latch:
  br i1 false, label %latch, label %end, !llvm.loop !0
end:
  ret void
}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.ivdep.safelen", i32 4}
