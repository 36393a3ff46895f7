; spvhound-settings: -mtriple=spirv-unknown-vulkan1.3-pixel
@.str = private unnamed_addr constant [6 x i8] c"input\00"
define void @main() #0 {
  %1 = alloca <2 x i32>, align 8
  %2 = call target("spirv.Image", i32, 5, 2, 0, 0, 1, 0) @llvm.spv.resource.handlefrombinding.tspirv.Image_i32_5_2_0_0_1_0t(i32 3, i32 810, i32 4, i32 2, ptr @.str)
  br label %3
3:
  %at = call ptr addrspace(11) @llvm.spv.resource.getpointer.p11.tspirv.Image_i32_5_2_0_0_1_0t(target("spirv.Image", i32, 5, 2, 0, 0, 1, 0) %2, i32 2)
  %r = load <2 x i32>, ptr addrspace(11) %at, align 8
  store <2 x i32> %r, ptr %1, align 8
  ret void
}
declare ptr addrspace(11) @llvm.spv.resource.getpointer.p11.tspirv.Image_i32_5_2_0_0_1_0t(target("spirv.Image", i32, 5, 2, 0, 0, 1, 0), i32)
declare target("spirv.Image", i32, 5, 2, 0, 0, 1, 0) @llvm.spv.resource.handlefrombinding.tspirv.Image_i32_5_2_0_0_1_0t(i32, i32, i32, i32, ptr)
attributes #0 = { noinline optnone "hlsl.shader"="pixel" }
