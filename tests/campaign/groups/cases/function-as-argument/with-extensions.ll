; spvhound-settings: --spirv-ext=+all,-SPV_KHR_untyped_pointers
target triple = "spir64-unknown-unknown"
define spir_func <4 x float> @texel(ptr addrspace(1) %image, ptr addrspace(2) %sampler, <2 x i32> %at) {
  %1 = call spir_func half @external(<4 x float> zeroinitializer, <4 x float> zeroinitializer, ptr @texel)
  ret <4 x float> zeroinitializer
}
declare spir_func half @external(<4 x float>, <4 x float>, ptr)
