target triple = "spir64-unknown-unknown"
%struct.Row = type { i32, [3 x float] }
define spir_func float @cell(i64 %column, i32 %key) {
  %1 = select i1 false, ptr null, ptr null
  %2 = call spir_func %struct.Row %1(ptr null, ptr null, ptr @cell)
  ret float 0.000000e+00
}
