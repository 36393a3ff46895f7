; Subject: llc@22
; llvm.used only keeps the function.
@llvm.used = appending global [1 x ptr] [ptr @f], section "llvm.metadata"
define spir_func void @f(i1 %bit, ptr %out) {
  %product = mul i1 %bit, %bit
  store i1 %product, ptr %out
  ret void
}
