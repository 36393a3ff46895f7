; spvhound-settings: -mtriple=spirv1.6-unknown-vulkan1.3-compute
@.str.a0d.1 = private unnamed_addr constant [13 x i8] c"output.a0dn0\00"
define void @main() #0 {
  %1 = alloca <4 x i32>, align 16
  %2 = call target("spirv.Image", i32, 5, 2, 0, 0, 1, 0) @llvm.spv.resource.handlefrombinding.tspirv.Image_i32_5_2_0_0_1_0t(i32 0, i32 410, i32 4, i32 0, ptr @.str.a0d.1)
  br label %then
then:
  store <4 x i32> zeroinitializer, ptr %1, align 16
  %r.a0d = call <4 x i32> @llvm.spv.resource.load.typedbuffer.v4i32.tspirv.Image_i32_5_2_0_0_1_0t(target("spirv.Image", i32, 5, 2, 0, 0, 1, 0) %2, i32 0)
  ret void
}
declare target("spirv.Image", i32, 5, 2, 0, 0, 1, 0) @llvm.spv.resource.handlefrombinding.tspirv.Image_i32_5_2_0_0_1_0t(i32, i32, i32, i32, ptr) #1
declare <4 x i32> @llvm.spv.resource.load.typedbuffer.v4i32.tspirv.Image_i32_5_2_0_0_1_0t(target("spirv.Image", i32, 5, 2, 0, 0, 1, 0), i32) #2
attributes #0 = { noinline optnone "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(none) }
attributes #2 = { nocallback nofree nosync nounwind willreturn }
