; Subject: llvm-to-spirv@15
; The attribute becomes ArgumentAttributeINTEL, of SPV_INTEL_function_pointers.
target triple = "spir64-unknown-unknown"
define spir_func void @f(void (i8)* %callee) {
  call spir_func void %callee(i8 signext 1)
  ret void
}
