; A loop around a switch.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

define spir_func i32 @tally(i32 %count) {
entry:
  br label %loop
loop:
  %index = phi i32 [ 0, %entry ], [ %next, %latch ]
  %total = phi i32 [ 1, %entry ], [ %merged, %latch ]
  %kind = urem i32 %index, 3
  switch i32 %kind, label %latch [ i32 0, label %double
                                   i32 1, label %done ]
double:
  %doubled = shl i32 %total, 1
  br label %latch
latch:
  %merged = phi i32 [ %total, %loop ], [ %doubled, %double ]
  %next = add i32 %index, 1
  %again = icmp ult i32 %next, %count
  br i1 %again, label %loop, label %done
done:
  ret i32 %total
}

!opencl.ocl.version = !{!0}
!0 = !{i32 2, i32 0}
