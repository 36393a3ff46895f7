// MLIR text through mlir-translate, or through the passes of mlir-opt that concern SPIR-V.
#pragma once

#include "harness/options/flags.h"
#include "harness/target.h"
#include "harness/targets/shim_parts/mlir_tools.h"

#define PASS_PIPELINE "--" MLIR_PASS_PIPELINE
#define ALLOW_UNREGISTERED "--allow-unregistered-dialect"

// A row's `code` is the MlirAction that it asks for.
extern const OptionTable MLIR_OPTIONS;
bool mlir_to_llvm_stock_pair(const Build *build, const Settings *settings, const Outcome *outcome,
                             const char *input, const char *output, CommandPair *pair);

bool mlir_to_llvm_open(const ToolLibrary *library, Error *error);
void mlir_to_llvm_run(const ToolRequest *request, ToolReply *reply);
