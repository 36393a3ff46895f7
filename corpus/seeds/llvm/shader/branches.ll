; spvhound-settings: -mtriple=spirv-unknown-vulkan1.3-compute
; A compute shader whose control flow must be structurized.
define void @main() #0 {
entry:
  %token = call token @llvm.experimental.convergence.entry()
  %slot = alloca i32, align 4
  %id = call i32 @llvm.spv.thread.id.i32(i32 0)
  %low = icmp ult i32 %id, 2
  br i1 %low, label %then, label %join
then:
  %scaled = mul i32 %id, 5
  store i32 %scaled, ptr %slot, align 4
  br label %join
join:
  ret void
}

attributes #0 = { convergent "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" }
