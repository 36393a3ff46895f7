; Subject: llc@22
; The backend has no motion estimation.
define spir_func void @f(target("spirv.AvcSicPayloadINTEL") %payload) {
  ret void
}
