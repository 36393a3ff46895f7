; spvhound-settings: --verify-machineinstrs
declare spir_func i32 @_Z11dot_acc_satDv4_cDv4_hi(<4 x i8>, <4 x i8>, i32)
define spir_kernel void @test.b68() {
  %1 = call spir_func i32 @_Z11dot_acc_satDv4_cDv4_hi(<4 x i8> zeroinitializer, <4 x i8> zeroinitializer, i32 0)
  ret void
}
