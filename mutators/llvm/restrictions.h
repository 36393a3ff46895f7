// IR that verifies, but that no front end may write for its target. Each returns NULL, or the
// reason.
#pragma once

#include "mutators/triple.h"

#include <llvm-c/Types.h>

// What the module's own triple rules out, or the conventions of its front ends. Nothing, if that is
// no triple of SPIR-V's.
const char *llvm_triple_forbids(LLVMModuleRef module);
// The function has the name of an OpenCL or SPIR-V builtin, and types or constant operands that the
// builtin does not take, or it is used as only a real function can be. A program's own overload of
// the name is allowed.
const char *llvm_unknown_builtin(LLVMValueRef function);

// What no mutation may bring in: either of the above under `triple`.
const char *llvm_breaks_restrictions(LLVMModuleRef module, TripleKind triple);
