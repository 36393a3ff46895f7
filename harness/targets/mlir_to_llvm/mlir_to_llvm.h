// MLIR text through mlir-translate, or through the passes of mlir-opt that concern SPIR-V.
#pragma once

#include "harness/options/flags.h"
#include "harness/target.h"
#include "harness/targets/shim_parts/mlir_tools.h"

#include <string.h>

#define PASS_PIPELINE "--" MLIR_PASS_PIPELINE
#define ALLOW_UNREGISTERED "--allow-unregistered-dialect"

// A row's `code` is the MlirAction that it asks for.
extern const OptionTable MLIR_OPTIONS;
bool mlir_to_llvm_stock_pair(const Build *build, const Settings *settings, const Outcome *outcome,
                             const char *input, const char *output, CommandPair *pair);

// LLVM's verifier goes on to the module's other faults.
static inline Bytes llvm_first_complaint(const char *message) {
    return (Bytes){(const uint8_t *)message, strcspn(message, "\n")};
}

extern const Suppression BREAKS_LLVM_RULE;

bool mlir_to_llvm_open(const ToolLibrary *library, Error *error);
void mlir_to_llvm_run(const ToolRequest *request, ToolReply *reply);
