; spvhound-settings: --spirv-ext=+SPV_INTEL_vector_compute
; Subject: llvm-to-spirv@23
; The conversion to a Boolean is wrong with any extension.
target triple = "spir64-unknown-unknown"
define spir_func void @f(float %x) {
  %bit = fptoui float %x to i1
  ret void
}
