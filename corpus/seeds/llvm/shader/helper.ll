; spvhound-settings: -mtriple=spirv-unknown-vulkan1.3-compute
; A compute shader that calls a function of vectors.
@state = internal addrspace(10) global <4 x float> zeroinitializer

define internal spir_func <4 x float> @shade(<4 x float> %colour, float %alpha) {
  %faded = insertelement <4 x float> %colour, float %alpha, i32 3
  %squared = fmul <4 x float> %faded, %faded
  ret <4 x float> %squared
}

define void @main() #0 {
  %old = load <4 x float>, ptr addrspace(10) @state
  %new = call spir_func <4 x float> @shade(<4 x float> %old, float 0.5)
  store <4 x float> %new, ptr addrspace(10) @state
  ret void
}

attributes #0 = { convergent "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" }
