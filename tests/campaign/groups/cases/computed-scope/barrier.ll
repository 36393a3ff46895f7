target triple = "spir64-unknown-unknown"
declare spir_func void @_Z7barrierj(i32)
define spir_kernel void @roots() {
  %1 = bitcast float 0.000000e+00 to i32
  call spir_func void @_Z7barrierj(i32 %1)
  ret void
}
