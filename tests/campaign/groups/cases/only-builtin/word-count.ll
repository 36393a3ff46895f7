target triple = "spir64-unknown-unknown"
declare spir_func i32 @_Z11dot_acc_satDv4_cDv4_hi(<4 x i8>, <4 x i8>, i32)
define spir_func i64 @pick(i32 %0) {
  %2 = call spir_func i32 @_Z11dot_acc_satDv4_cDv4_hi(<4 x i8> zeroinitializer, <4 x i8> zeroinitializer, i32 %0)
  ret i64 0
}
