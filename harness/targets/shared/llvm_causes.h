// Faults that have many messages, in the tools that write SPIR-V from LLVM IR.
#pragma once

#include "oracles/profile.h"

// A Profile.classify.
void classify_llvm_fault(const Observation *observation, Fault *fault);
