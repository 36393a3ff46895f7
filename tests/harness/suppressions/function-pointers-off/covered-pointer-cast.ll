; Subject: llc@22
; Only the extension makes a pointer of a function.
target triple = "spir64-unknown-unknown"
declare spir_func void @g()
define spir_func void @f(i64 %offset, ptr %out) {
  call spir_func void @g()
  %moved = getelementptr i32, ptr @g, i64 %offset
  store ptr %moved, ptr %out
  ret void
}
