// Between the MLIR adapters and their shim.
#pragma once

#include "harness/exec/tool.h"

// The stages that profiles and stock commands tell apart.
#define MLIR_STAGE_DESERIALIZE "deserialize-spirv"
#define MLIR_STAGE_CONVERT "convert-spirv-to-llvm"
#define MLIR_STAGE_TRANSLATE "mlir-to-llvmir"

// With this setting mlir-to-llvm runs the pass of that name, for input in the spirv dialect.
#define MLIR_CONVERT_FLAG "--convert-spirv-to-llvm"

#define MLIR_LIBRARY "libMLIR.so.22*"
#define MLIR_SHIM "shim-mlir.so"
#define MLIR_INSTALL_HINT "apt install libmlir-22-dev mlir-22-tools llvm-22-dev, then build again"
// The code of the pass, as a FunctionSpan.
#define MLIR_CONVERSION_SPAN                                                                       \
    { "_ZN4mlir33populateSPIRVToLLVMTypeConversion", "_ZN4mlir30populateTensorToLinalgPatterns" }

void mlir_to_llvm_run(const ToolRequest *request, ToolReply *reply);
void spirv_to_mlir_run(const ToolRequest *request, ToolReply *reply);
