; spvhound-settings: -mtriple=spirv1.6-unknown-vulkan1.3-compute
define void @main() #0 {
then:
  %0 = alloca double, align 8
  %1 = call double @llvm.vector.reduce.fmin.v2f64(<2 x double> poison)
  store double %1, ptr %0, align 8
  ret void
}
declare double @llvm.vector.reduce.fmin.v2f64(<2 x double>) #1
attributes #0 = { noinline optnone "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
