// Between the MLIR adapters and their shim.
#pragma once

#include "harness/exec/tool.h"

// The stages that profiles and stock commands tell apart.
#define MLIR_STAGE_DESERIALIZE "deserialize-spirv"
#define MLIR_STAGE_SERIALIZE "serialize-spirv"
#define MLIR_STAGE_PRINT "printing"
#define MLIR_STAGE_CONVERT "convert-spirv-to-llvm"
#define MLIR_STAGE_TRANSLATE "mlir-to-llvmir"

#define MLIR_CONVERT_FLAG "--" MLIR_STAGE_CONVERT

#define MLIR_LIBRARY "libMLIR.so.22*"
#define MLIR_SHIM "shim-mlir.so"
#define MLIR_INSTALL_HINT "apt install libmlir-22-dev mlir-22-tools llvm-22-dev, then build again"
// FunctionSpans: the deserializer with the serializer, and the conversion to the llvm dialect.
#define MLIR_SERIALIZATION_SPAN                                                                    \
    { "_ZN4mlir5spirv12Deserializer8getValue", "_ZN4mlir28registerFromSPIRVTranslation" }
#define MLIR_CONVERSION_SPAN                                                                       \
    { "_ZN4mlir33populateSPIRVToLLVMTypeConversion", "_ZN4mlir30populateTensorToLinalgPatterns" }

typedef enum {
    MLIR_BY_DIALECT, // converts the spirv dialect to the llvm dialect, and translates any other
    MLIR_TRANSLATE,  // to LLVM IR
    MLIR_SERIALIZE,
    MLIR_ROUND_TRIP, // serializes and deserializes
    MLIR_RUN_PASSES,
} MlirAction;

#define MLIR_PASS_PIPELINE "pass-pipeline"

// A flag of mlir-opt: a pass with its options, or MLIR_PASS_PIPELINE with a pipeline.
typedef struct {
    const char *name; // without dashes, which is also the name of its stage
    const char *value;
} MlirPassFlag;

typedef struct {
    MlirAction action;
    const MlirPassFlag *passes;
    size_t pass_count;
    bool allows_unregistered;
} MlirJob;

typedef void MlirProcessText(const ToolRequest *request, const MlirJob *job, ToolReply *reply);
typedef void MlirProcessBinary(const ToolRequest *request, bool structurizes, ToolReply *reply);
typedef void MlirDeserialize(const ToolRequest *request, ToolReply *reply); // outputs the text

void mlir_tools_start(void); // once, before any text
MlirProcessText mlir_process_text;
MlirProcessBinary mlir_process_binary;
MlirDeserialize mlir_deserialize;
