llvm.func @memcpy() attributes {personality = @missing} {
  llvm.unreachable
}
