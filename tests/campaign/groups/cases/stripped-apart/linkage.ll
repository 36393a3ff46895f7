target triple = "spir64-unknown-unknown"
define available_externally spir_func void @blend() {
  ret void
}
