; spvhound-settings: -O1 -mtriple=spirv1.5-unknown-vulkan1.2-compute
@g = external addrspace(10) global [3 x <4 x i32>]
define void @main() #0 {
entry:
  br label %join
join:
  store i32 0, ptr addrspace(10) getelementptr inbounds ([3 x <4 x i32>], ptr addrspace(10) @g, i8 0, i16 0, i32 4), align 4
  ret void
}
attributes #0 = { "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" }
