llvm.func @tally() {
  %0 = llvm.mlir.zero : i128
  %1 = llvm.inttoptr %0 dereferenceable<bytes = 2, mayBeNull = true> : i128 to !llvm.ptr<1>
  llvm.unreachable
}
