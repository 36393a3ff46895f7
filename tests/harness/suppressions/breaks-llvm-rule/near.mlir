// Subject: mlir-to-llvm@22
// The input is sound: the translation puts the attribute on the result.
llvm.func @f(%cell: !llvm.ptr) {
  llvm.inline_asm operand_attrs = [{elementtype = i8}] "nop", "*m" %cell : (!llvm.ptr) -> ()
  llvm.return
}
