; Lanes, shuffles and half precision.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

define spir_func <2 x half> @swizzle(<4 x float> %v, <4 x i32> %w, i32 %lane) {
  %picked = extractelement <4 x float> %v, i32 %lane
  %placed = insertelement <4 x float> %v, float %picked, i32 0
  %converted = sitofp <4 x i32> %w to <4 x float>
  %sum = fadd <4 x float> %placed, %converted
  %pair = shufflevector <4 x float> %sum, <4 x float> %v, <2 x i32> <i32 3, i32 4>
  %halves = fptrunc <2 x float> %pair to <2 x half>
  ret <2 x half> %halves
}

!opencl.ocl.version = !{!0}
!0 = !{i32 2, i32 0}
