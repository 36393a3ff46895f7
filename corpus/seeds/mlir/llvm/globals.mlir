// Globals with each kind of initializer, a comdat and a constructor.
llvm.comdat @groups {
  llvm.comdat_selector @any any
}
llvm.mlir.global internal constant @table(dense<[1, 3, 3, 1]> : tensor<4xi16>) : !llvm.array<4 x i16>
llvm.mlir.global linkonce_odr @count(0 : i32) comdat(@groups::@any) : i32
llvm.mlir.global external @cursor() : !llvm.ptr {
  %start = llvm.mlir.addressof @table : !llvm.ptr
  llvm.return %start : !llvm.ptr
}
llvm.func @start() {
  %count = llvm.mlir.addressof @count : !llvm.ptr
  %four = llvm.mlir.constant(4 : i32) : i32
  llvm.store %four, %count : i32, !llvm.ptr
  llvm.return
}
llvm.mlir.global_ctors ctors = [@start], priorities = [0 : i32], data = [#llvm.zero]
