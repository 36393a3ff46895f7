// Subject: mlir-to-llvm@22
// An intrinsic has no body.
llvm.func @llvm.trap() {
  llvm.return
}
