// Tells the binary forms of LLVM IR and MLIR from their text, by the magic number.
#pragma once

#include "base/buffer.h"

// Plain, or in the wrapper that Apple's targets use.
static inline bool is_llvm_bitcode(Bytes bytes) {
    return bytes_start_with(bytes, "BC\xc0\xde") || bytes_start_with(bytes, "\xde\xc0\x17\x0b");
}

static inline bool is_mlir_bytecode(Bytes bytes) {
    return bytes_start_with(bytes, "ML\xefR");
}

static inline bool is_binary_ir(Bytes bytes) {
    return is_llvm_bitcode(bytes) || is_mlir_bytecode(bytes);
}
