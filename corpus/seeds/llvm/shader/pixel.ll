; spvhound-settings: -mtriple=spirv-unknown-vulkan1.3-pixel
; A pixel shader that halves its input.
@tint = external hidden addrspace(7) constant <4 x float>, !spirv.Decorations !0
@colour = external hidden addrspace(8) global <4 x float>, !spirv.Decorations !0

define void @main() #0 {
  %full = load <4 x float>, ptr addrspace(7) @tint
  %half = fmul <4 x float> %full, splat (float 0.5)
  store <4 x float> %half, ptr addrspace(8) @colour
  ret void
}

attributes #0 = { convergent "hlsl.shader"="pixel" }
!0 = !{!1}
!1 = !{i32 30, i32 0}
