// Subject: mlir-to-llvm@22
// A mask is as wide as the pointer's index, which has 64 bits by default.
llvm.func @f(%pointer: !llvm.ptr, %mask: i32) {
  %masked = llvm.intr.ptrmask %pointer, %mask : (!llvm.ptr, i32) -> !llvm.ptr
  llvm.return
}
