target triple = "spir64-unknown-unknown"
%structtype.0 = type { %structtype.1 }
%structtype.1 = type { half }
define spir_kernel void @scan(half %0) {
  %2 = extractvalue [2 x %structtype.0] zeroinitializer, 1
  %3 = extractvalue %structtype.0 %2, 0
  %4 = insertvalue %structtype.1 %3, half %0, 0
  ret void
}
