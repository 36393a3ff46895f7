llvm.func @update() {
  %0 = llvm.mlir.constant(0.000000e+00 : f64) : !llvm.ptr<3>
  %1 = llvm.icmp "sle" %0, %0 : !llvm.ptr<3>
  llvm.return
}
