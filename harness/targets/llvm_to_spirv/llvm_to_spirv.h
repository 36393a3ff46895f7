// SPIRV-LLVM-Translator, from LLVM IR to SPIR-V.
#pragma once

#include "harness/target.h"
#include "harness/targets/shared/translator.h"

bool llvm_to_spirv_stock_pair(const Build *build, const Settings *settings, const Outcome *outcome,
                              const char *input, const char *output, CommandPair *pair);
bool llvm_to_spirv_open(const ToolLibrary *library, Error *error);
void llvm_to_spirv_run(const ToolRequest *request, ToolReply *reply);
