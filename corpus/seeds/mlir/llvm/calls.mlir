// Direct, variadic and indirect calls.
llvm.func @log(i32, ...)
llvm.func internal @square(%x: i32) -> i32 {
  %product = llvm.mul %x, %x : i32
  llvm.return %product : i32
}
llvm.func @run(%x: i32) {
  %once = llvm.call @square(%x) : (i32) -> i32
  %address = llvm.mlir.addressof @square : !llvm.ptr
  %twice = llvm.call %address(%once) : !llvm.ptr, (i32) -> i32
  llvm.call @log(%once, %twice) vararg(!llvm.func<void (i32, ...)>) : (i32, i32) -> ()
  llvm.return
}
