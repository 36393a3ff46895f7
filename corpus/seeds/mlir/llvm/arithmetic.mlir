// Arithmetic, comparisons and casts.
llvm.func @blend(%a: i32, %b: i64, %x: f32) -> f32 {
  %narrow = llvm.trunc %b : i64 to i32
  %sum = llvm.add %a, %narrow overflow<nsw> : i32
  %real = llvm.sitofp %sum : i32 to f32
  %root = llvm.intr.sqrt(%x) : (f32) -> f32
  %less = llvm.fcmp "olt" %real, %root : f32
  %result = llvm.select %less, %real, %root : i1, f32
  llvm.return %result : f32
}
