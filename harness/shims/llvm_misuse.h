// IR that passes the verifier, and yet has no counterpart in SPIR-V.
//
// A tool should refuse it. Where it emits a module instead, the validator's complaint depends on
// the callee and its types, but the fault is the one missing check.
#pragma once

#include "harness/tool.h"

#include <llvm-c/Types.h>

// Leaves the kind of misuse, if there is any, as the message of the accepted run.
void llvm_misuse_note(LLVMModuleRef module, ToolReply *reply);
