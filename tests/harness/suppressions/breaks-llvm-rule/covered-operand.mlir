// Subject: mlir-to-llvm@22
// The last operand is null or a constant table.
llvm.mlir.global @table() : i32
llvm.func @f() {
  %align = llvm.mlir.constant(0 : i32) : i32
  %null = llvm.mlir.zero : !llvm.ptr
  %info = llvm.mlir.addressof @table : !llvm.ptr
  %id = llvm.intr.coro.id %align, %null, %null, %info
      : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token
  llvm.return
}
