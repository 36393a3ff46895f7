@cb.aeb = internal global target("spirv.VulkanBuffer", <{ <4 x i32>, i32 }>, 2, 0) poison
@.str.aeb.2 = private unnamed_addr constant [13 x i8] c"output.aebn1\00"
define void @main() #0 {
entry:
  br i1 false, label %0, label %join
0:
  %handle.aeb = call target("spirv.VulkanBuffer", <{ <4 x i32>, i32 }>, 2, 0) @llvm.spv.resource.handlefrombinding.tspirv.VulkanBuffer_sl_v4i32i32s_2_0t(i32 3, i32 912, i32 1, i32 0, ptr @.str.aeb.2)
  store target("spirv.VulkanBuffer", <{ <4 x i32>, i32 }>, 2, 0) %handle.aeb, ptr @cb.aeb, align 8
  ret void
join:
  ret void
}
declare target("spirv.VulkanBuffer", <{ <4 x i32>, i32 }>, 2, 0) @llvm.spv.resource.handlefrombinding.tspirv.VulkanBuffer_sl_v4i32i32s_2_0t(i32, i32, i32, i32, ptr) #1
attributes #0 = { "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(none) }
!hlsl.cbs = !{!0}
!0 = distinct !{ptr @cb.aeb, null, null}
