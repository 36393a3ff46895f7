; Subject: llvm-to-spirv@23
; The decoration is InitModeINTEL.
target triple = "spir64-unknown-unknown"
@g = addrspace(1) global i32 0, !spirv.Decorations !{!{i32 6190, i32 0}}
