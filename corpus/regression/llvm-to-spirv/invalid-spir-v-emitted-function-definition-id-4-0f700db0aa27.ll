target triple = "spir64-unknown-unknown"
define available_externally spir_func i32 @tally() {
entry:
  ret i32 0
}
