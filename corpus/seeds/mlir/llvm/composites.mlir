// Lanes of vectors and members of structs.
llvm.func @swizzle(%v: vector<4xf32>, %pair: !llvm.struct<(i32, f32)>) -> !llvm.struct<(i32, f32)> {
  %lane = llvm.extractvalue %pair[0] : !llvm.struct<(i32, f32)>
  %ones = llvm.mlir.constant(dense<1.0> : vector<4xf32>) : vector<4xf32>
  %mixed = llvm.shufflevector %v, %ones [0, 5, 2, 7] : vector<4xf32>
  %picked = llvm.extractelement %mixed[%lane : i32] : vector<4xf32>
  %result = llvm.insertvalue %picked, %pair[1] : !llvm.struct<(i32, f32)>
  llvm.return %result : !llvm.struct<(i32, f32)>
}
