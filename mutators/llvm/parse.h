// Reads LLVM IR, as text or bitcode.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

#include <llvm-c/Types.h>

// Does not verify. The context owns the module.
LLVMModuleRef llvm_parse(LLVMContextRef context, Bytes input, Error *error);
