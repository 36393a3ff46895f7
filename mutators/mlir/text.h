// Between MLIR's strings and ours.
#pragma once

#include "base/buffer.h"

#include <mlir-c/IR.h>

static inline MlirStringRef mlir_string(const char *text) {
    return mlirStringRefCreateFromCString(text);
}

// A callback for MLIR's printers, whose user data is a Buffer.
static inline void mlir_append(MlirStringRef text, void *buffer) {
    buffer_append(buffer, text.data, text.length);
}

// The strings of identifiers end with a NUL, and live as long as their context.
static inline const char *mlir_name(MlirOperation operation) {
    return mlirIdentifierStr(mlirOperationGetName(operation)).data;
}
