// SPIRV-LLVM-Translator reading SPIR-V, as `llvm-spirv -r` does. Its output is bitcode.
#pragma once

#include "harness/target.h"
#include "harness/targets/shared/translator.h"

bool spirv_to_llvm_stock_command(const Build *build, const Settings *settings, const char *input,
                                 const char *output, TextList *command);
bool spirv_to_llvm_open(const ToolLibrary *library, Error *error);
void spirv_to_llvm_run(const ToolRequest *request, ToolReply *reply);
