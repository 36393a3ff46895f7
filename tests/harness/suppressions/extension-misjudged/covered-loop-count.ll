; Subject: llvm-to-spirv@23
; The extension gives this loop control six words, and the grammar one.
target triple = "spir64-unknown-unknown"
define spir_kernel void @k(i1 %again) {
entry:
  br label %loop
loop:
  br i1 %again, label %loop, label %end, !llvm.loop !0
end:
  ret void
}
!0 = distinct !{!0, !{!"llvm.loop.intel.loopcount_min", i64 4}}
