// What front ends and tools agree on about metadata and intrinsics, and the verifier does not
// check.
#pragma once

#include "mutators/triple.h"

#include <llvm-c/Types.h>

// NULL, or the reason.
const char *llvm_breaks_conventions(LLVMModuleRef module, TripleKind triple);
