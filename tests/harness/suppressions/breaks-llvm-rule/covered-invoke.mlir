// Subject: mlir-to-llvm@22
// The callee has no parameter.
llvm.func @personality(...) -> i32
llvm.func @callee()
llvm.func @f(%x: i32) attributes {personality = @personality} {
  llvm.invoke @callee(%x) to ^next unwind ^unwind : (i32) -> ()
^unwind:
  %pad = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.unreachable
^next:
  llvm.return
}
