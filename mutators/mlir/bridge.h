// The few things that MLIR offers only in C++.
#pragma once

#include "base/buffer.h"

#include <llvm-c/Types.h>
#include <mlir-c/IR.h>

typedef enum {
    BRIDGE_TRANSLATABLE, // those of `mlir-translate --mlir-to-llvmir`
    BRIDGE_ALL,          // those of mlir-opt
} BridgeDialects;

// It has no threads.
MlirContext bridge_create_context(BridgeDialects dialects);
// A module, implicit or not, that has not been verified. Null after a diagnostic.
MlirOperation bridge_parse(MlirContext context, Bytes text);
// In all that `root` holds, locations included.
void bridge_replace_attribute(MlirOperation root, MlirAttribute from, MlirAttribute to);
// The result has not been verified. NULL after a diagnostic; `context` owns the module.
LLVMModuleRef bridge_translate_to_llvm(MlirOperation module, LLVMContextRef context);
// The result has not been verified. Null after a diagnostic. `binary` is word-aligned.
MlirOperation bridge_deserialize_spirv(MlirContext context, Bytes binary, bool structurizes);
// False after a diagnostic.
bool bridge_serialize_spirv(MlirOperation spirv_module, Buffer *binary);
