; spvhound-settings: --spirv-ext=all
target triple = "spir64-unknown-unknown"
define fastcc void @test.80() {
  %1 = load <4 x double>, ptr null, align 32
  ret void
}
!spirv.ExecutionMode = !{!0}
!0 = !{ptr @test.80, i32 31}
