// Subject: mlir-to-llvm@22
// Only a definition has a profile.
llvm.func @elsewhere() attributes {function_entry_count = 5 : i64}
