target triple = "spir64-unknown-unknown"
declare spir_func target("spirv.SampledImage", void, 0, 0, 1, 0, 0, 0, 0) @_Z20__spirv_SampledImagePU3AS133__spirv_Image__void_0_0_1_0_0_0_0PU3AS215__spirv_Sampler(target("spirv.Image", void, 0, 0, 1, 0, 0, 0, 0), target("spirv.Sampler"))
define spir_kernel void @blend(target("spirv.Image", void, 0, 0, 1, 0, 0, 0, 0) %0, target("spirv.Sampler") %1) {
  %3 = call spir_func target("spirv.SampledImage", void, 0, 0, 1, 0, 0, 0, 0) @_Z20__spirv_SampledImagePU3AS133__spirv_Image__void_0_0_1_0_0_0_0PU3AS215__spirv_Sampler(target("spirv.Image", void, 0, 0, 1, 0, 0, 0, 0) %0, target("spirv.Sampler") %1)
  store target("spirv.SampledImage", void, 0, 0, 1, 0, 0, 0, 0) %3, ptr null, align 8
  ret void
}
