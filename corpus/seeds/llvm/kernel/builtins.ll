; Work-item, maths and barrier builtins, and an intrinsic.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func float @_Z4sqrtf(float)
declare spir_func void @_Z7barrierj(i32)
declare float @llvm.fmuladd.f32(float, float, float)

define spir_kernel void @roots(float addrspace(1)* %data) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %slot = getelementptr inbounds float, float addrspace(1)* %data, i64 %id
  %old = load float, float addrspace(1)* %slot, align 4
  %root = call spir_func float @_Z4sqrtf(float %old)
  %new = call float @llvm.fmuladd.f32(float %root, float 2.0, float %old)
  call spir_func void @_Z7barrierj(i32 1)
  store float %new, float addrspace(1)* %slot, align 4
  ret void
}

!opencl.ocl.version = !{!0}
!0 = !{i32 2, i32 0}
