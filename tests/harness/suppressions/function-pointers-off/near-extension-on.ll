; spvhound-settings: --spirv-ext=all
; Subject: llc@22
; With the extension, the backend has to get this right.
declare spir_func void @g(i32)
define spir_func void @f(i1 %bit, ptr %out) {
  %either = select i1 %bit, ptr @g, ptr @g
  store ptr %either, ptr %out
  ret void
}
