// A struct on the stack, and an atomic update.
llvm.func @update(%column: i64, %counter: !llvm.ptr<1>) -> f32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %row = llvm.alloca %one x !llvm.struct<(i32, array<3 x f32>)> : (i32) -> !llvm.ptr
  %key = llvm.atomicrmw add %counter, %one monotonic : !llvm.ptr<1>, i32
  llvm.store %key, %row : i32, !llvm.ptr
  %cell = llvm.getelementptr inbounds %row[0, 1, %column] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i32, array<3 x f32>)>
  %value = llvm.load %cell : !llvm.ptr -> f32
  llvm.return %value : f32
}
