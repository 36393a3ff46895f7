; Subject: llc@22
; cl_khr_integer_dot_product has this overload.
declare spir_func i32 @_Z3dotDv4_cS_(<4 x i8>, <4 x i8>)
define spir_func void @f(<4 x i8> %v) {
  %dot = call spir_func i32 @_Z3dotDv4_cS_(<4 x i8> %v, <4 x i8> %v)
  ret void
}
