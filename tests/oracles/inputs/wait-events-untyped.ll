target triple = "spir64-unknown-unknown"
declare spir_func void @_Z23__spirv_GroupWaitEventsiiPU3AS4P13__spirv_Event(i32, i32, ptr addrspace(4))
define spir_func void @texel() {
  %1 = load ptr addrspace(4), ptr null, align 8
  call spir_func void @_Z23__spirv_GroupWaitEventsiiPU3AS4P13__spirv_Event(i32 2, i32 0, ptr addrspace(4) %1)
  ret void
}
