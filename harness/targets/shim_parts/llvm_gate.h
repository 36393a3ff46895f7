// Lets only valid LLVM IR through to a tool, and keeps LLVM's own refusals from looking like
// crashes.
#pragma once

#include "harness/exec/tool.h"

#include <llvm-c/Types.h>

// As llvm_fatal_watch(), and an error reported to `context` counts as a usage error.
void llvm_gate_watch(LLVMContextRef context, ToolReply *reply, bool is_gated);
// Concludes that the input does not parse or verify.
void llvm_gate_refuse(ToolReply *reply, const char *message);
// Runs the verifier, and records its answer.
bool llvm_gate_admit(LLVMModuleRef module, ToolReply *reply);
// Parses and verifies. NULL if the input is refused; the context owns the module.
LLVMModuleRef llvm_gate_load(LLVMContextRef context, Bytes input, ToolReply *reply);
