; Subject: llc@22
; Only the extension makes a pointer of a function.
target triple = "spir64-unknown-unknown"
declare spir_func void @g()
define spir_func void @f(ptr %out) {
  call spir_func void @g()
  %number = ptrtoint ptr @g to i64
  store i64 %number, ptr %out
  ret void
}
