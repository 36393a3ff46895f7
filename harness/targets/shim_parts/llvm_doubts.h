// IR that passes the verifier, although no front end should write it: see oracles/profile.h.
#pragma once

#include "harness/exec/tool.h"

#include <llvm-c/Types.h>

// Sets the reply's doubt and traits.
void llvm_doubts_note(LLVMModuleRef module, ToolReply *reply);
