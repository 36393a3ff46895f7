; Subject: llvm-to-spirv@23
; OpLifetimeStart takes any pointer type.
target triple = "spir64-unknown-unknown"
define spir_func void @f() {
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(ptr %slot)
  ret void
}
