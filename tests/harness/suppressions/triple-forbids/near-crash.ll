; Subject: llvm-to-spirv@14
; OpenCL has no such address space, but an assertion is no way to say so.
target triple = "spir64-unknown-unknown"
@g = addrspace(11) global i32 0
