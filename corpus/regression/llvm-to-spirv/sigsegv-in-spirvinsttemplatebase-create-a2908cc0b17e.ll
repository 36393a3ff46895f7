target triple = "spir64-unknown-unknown"
define spir_kernel void @count() {
  %1 = fcmp true float 0.000000e+00, 0.000000e+00
  ret void
}
