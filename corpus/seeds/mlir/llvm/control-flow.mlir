// A loop around a switch, with block arguments.
llvm.func @tally(%count: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  llvm.br ^loop(%one : i32)
^loop(%index: i32):
  llvm.switch %index : i32, ^latch [
    7: ^done(%one : i32)
  ]
^latch:
  %next = llvm.add %index, %one : i32
  %again = llvm.icmp "ult" %next, %count : i32
  llvm.cond_br %again, ^loop(%next : i32), ^done(%index : i32)
^done(%result: i32):
  llvm.return %result : i32
}
