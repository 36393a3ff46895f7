; Subject: llc@22
; The backend could compute this, and stops on an instruction of its own making.
define spir_func void @f(i8 %byte, ptr %out) {
  %bits = bitcast i8 %byte to <8 x i1>
  %bit = extractelement <8 x i1> %bits, i32 0
  store i1 %bit, ptr %out
  ret void
}
