; Integer and float arithmetic, comparisons and conversions.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

define spir_func float @blend(i32 %a, i64 %b, float %x, double %y) {
  %narrow = trunc i64 %b to i32
  %sum = add nsw i32 %a, %narrow
  %shifted = lshr i32 %sum, 3
  %masked = and i32 %shifted, 255
  %real = uitofp i32 %masked to float
  %single = fptrunc double %y to float
  %scaled = fmul fast float %real, %x
  %less = fcmp olt float %scaled, %single
  %result = select i1 %less, float %scaled, float %single
  ret float %result
}

!opencl.ocl.version = !{!0}
!0 = !{i32 2, i32 0}
