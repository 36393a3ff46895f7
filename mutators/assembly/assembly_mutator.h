// Mutations of SPIR-V assembly text, for fuzzing the assembler.
#pragma once

#include "mutators/mutator.h"

Mutator *assembly_mutator_create(void);
