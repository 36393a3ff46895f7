; spvhound-settings: -mtriple=spirv-unknown-vulkan1.3-compute
; Subject: llc@22
; Vulkan has no generic address space.
@g = addrspace(4) global ptr @main
define void @main() #0 {
entry:
  ret void
}
attributes #0 = { "hlsl.shader"="compute" }
