; Subject: llc@22
; A program may overload the name for a type of its own.
%Pair = type { float, float }
declare spir_func i32 @_Z5isnan4Pair(%Pair)
define spir_func void @f(%Pair %p) {
  %is_nan = call spir_func i32 @_Z5isnan4Pair(%Pair %p)
  ret void
}
!opencl.ocl.version = !{!0}
!0 = !{i32 2, i32 0}
