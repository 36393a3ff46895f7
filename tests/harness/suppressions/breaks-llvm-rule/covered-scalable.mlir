// Subject: mlir-to-llvm@22
// A struct that mixes scalable and fixed members has no size.
llvm.func @f(%count: i32) {
  %slot = llvm.alloca %count x !llvm.struct<(vector<[4]xi32>, i32)> : (i32) -> !llvm.ptr
  llvm.return
}
