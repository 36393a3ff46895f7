// Subject: mlir-to-llvm@22
// llvm.trap has no parameter.
llvm.func @llvm.trap(i32)
llvm.func @f(%x: i32) {
  llvm.call @llvm.trap(%x) : (i32) -> ()
  llvm.return
}
