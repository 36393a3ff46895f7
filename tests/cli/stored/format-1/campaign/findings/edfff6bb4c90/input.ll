target triple = "spir64-unknown-unknown"
define spir_func i1 @flip(i1 %x) {
  %y = add i1 %x, true
  ret i1 %y
}
