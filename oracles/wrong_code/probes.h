// A probe passes a value to a function that returns it. A pass leaves the call where it is, so the
// call's result shows what the pass has put in place of that value.
#pragma once

#include "spirv/module.h"

// Zero is ready for probes_start(). The caller frees the module.
typedef struct {
    Module module;
    IdMap identities; // from a type to the function for it
} Probes;

void probes_start(Probes *probes, Bytes module);
// A global value is probed at the start of each function. Nothing is probed twice.
void probes_add(Probes *probes, Id value);
// The value that this instruction of the probed module probes, or 0.
Id probes_subject(const Probes *probes, const Instruction *instruction);
