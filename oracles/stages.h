// The steps of a tool that oracles and stock commands tell apart, as adapters announce them.
#pragma once

#define MLIR_STAGE_DESERIALIZE "deserialize-spirv"
#define MLIR_STAGE_CONVERT "convert-spirv-to-llvm"
#define MLIR_STAGE_TRANSLATE "mlir-to-llvmir"
