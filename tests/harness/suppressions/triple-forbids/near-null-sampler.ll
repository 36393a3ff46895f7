; Subject: llvm-to-spirv@14
; A sampler cannot be null, but an assertion is no way to say so.
target triple = "spir64-unknown-unknown"
%opencl.sampler_t = type opaque
declare spir_func void @g(%opencl.sampler_t addrspace(2)*)
define spir_func void @f() {
  call spir_func void @g(%opencl.sampler_t addrspace(2)* null)
  ret void
}
