; Subject: llvm-to-spirv@14
; A sampler is no pointer, though this IR spells it as one.
target triple = "spir64-unknown-unknown"
%opencl.sampler_t = type opaque
define spir_func void @f(%opencl.sampler_t addrspace(2)* %sampler) {
  %bytes = bitcast %opencl.sampler_t addrspace(2)* %sampler to i8 addrspace(2)*
  ret void
}
