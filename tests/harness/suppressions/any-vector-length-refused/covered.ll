; spvhound-settings: --spirv-ext=+SPV_INTEL_vector_compute
; Subject: llvm-to-spirv@23
; The extension allows five components.
target triple = "spir64-unknown-unknown"
define spir_func void @f(<5 x float> %v) {
  %sum = fadd <5 x float> %v, %v
  ret void
}
