// Subject: mlir-to-llvm@22
// The name is used rightly, and the fault lies elsewhere.
llvm.func @llvm.trap()
llvm.func @f(%x: i8) {
  llvm.intr.bswap(%x) : (i8) -> i8
  llvm.return
}
