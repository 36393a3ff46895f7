; Subject: llvm-to-spirv@23
; The attribute becomes three decorations for each width of float.
target triple = "spir64-unknown-unknown"
define spir_func void @f() "VCFunction" "VCFloatControl"="0" {
  ret void
}
