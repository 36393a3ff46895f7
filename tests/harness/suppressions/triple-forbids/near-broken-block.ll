; spvhound-settings: -mtriple=spirv-unknown-vulkan1.3-compute
; Subject: llc@22
; Only a pixel shader may discard, but that does not explain a branch outside any block.
declare void @llvm.spv.discard()
define internal spir_func void @shade() {
  br label %loop
loop:
  call void @llvm.spv.discard()
  br label %loop
}
