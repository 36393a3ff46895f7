target triple = "spir64-unknown-unknown"
@g = addrspace(1) global { half, <{ float }>, i16, ptr addrspace(3) } { half 0xH7E00, <{ float }> undef, i16 -1, ptr addrspace(3) null }
define spir_kernel void @fill() {
  ret void
}
