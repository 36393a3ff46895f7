target triple = "spir64-unknown-unknown"
define spir_kernel void @run() {
  %1 = trunc i32 0 to i8
  %2 = zext i8 %1 to i16
  %3 = atomicrmw xchg ptr null, i16 %2 monotonic, align 2
  ret void
}
