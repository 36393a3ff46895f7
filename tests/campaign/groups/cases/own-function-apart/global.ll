target triple = "spir-unknown-unknown"
%structtype = type { [256 x i32] }
@0 = external dso_local addrspace(1) global %structtype
define spir_kernel void @scale(ptr addrspace(1) %0, i32 %1) {
  %3 = call spir_func [4 x <4 x float>] @_Z1fPU3AS1ii([3 x <4 x i1>] zeroinitializer, [4 x <4 x float>] zeroinitializer)
  ret void
}
define spir_func [4 x <4 x float>] @_Z1fPU3AS1ii([3 x <4 x i1>] %0, [4 x <4 x float>] %1) {
  %3 = getelementptr %structtype, ptr addrspace(1) @0, i32 0, i32 0, i32 0
  ret [4 x <4 x float>] zeroinitializer
}
