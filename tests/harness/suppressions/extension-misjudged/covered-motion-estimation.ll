; Subject: llvm-to-spirv@23
; The type becomes OpTypeAvcSicPayloadINTEL.
target triple = "spir64-unknown-unknown"
define spir_func void @f(target("spirv.AvcSicPayloadINTEL") %payload) {
  ret void
}
