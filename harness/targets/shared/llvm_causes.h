// What the tools that write SPIR-V from LLVM IR share: doubts, and faults that have many messages.
#pragma once

#include "oracles/profile.h"

#define DOUBT_USM_STORAGE                                                                          \
    "the validator does not know that Intel's USM storage classes are global memory"

// A Profile.doubt.
const char *doubt_about_llvm_output(const Observation *observation);
// A Profile.classify.
void classify_llvm_fault(const Observation *observation, Fault *fault);

// Whether the instruction of the output that the validator complains of has a result or an operand
// of a wanted type.
bool complaint_involves(const Observation *observation, const Outcome *complaint,
                        bool (*is_wanted)(const Module *module, Id type));
bool is_untyped_pointer_type(const Module *module, Id type);
