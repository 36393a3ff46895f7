// Subject: mlir-to-llvm@22
// A module has each flag once.
llvm.module_flags [#llvm.mlir.module_flag<error, "twice", 1 : i32>]
llvm.module_flags [#llvm.mlir.module_flag<error, "twice", 1 : i32>]
