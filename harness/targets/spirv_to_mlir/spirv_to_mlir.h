// MLIR's SPIR-V deserializer. Its result is verified, serialized again, and lowered.
#pragma once

#include "harness/target.h"
#include "harness/targets/shim_parts/mlir_tools.h"

extern const OptionTable DESERIALIZER_OPTIONS;
// Whether the deserializer is to make regions of selections and loops.
bool spirv_to_mlir_structurizes(const Settings *settings);
bool spirv_to_mlir_stock_pair(const Build *build, const Settings *settings, const Outcome *outcome,
                              const char *input, const char *output, CommandPair *pair);

bool spirv_to_mlir_open(const ToolLibrary *library, Error *error);
void spirv_to_mlir_run(const ToolRequest *request, ToolReply *reply);
