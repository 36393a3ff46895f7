// The mutator for binary SPIR-V.
#pragma once

#include "mutators/mutator.h"

Mutator *spirv_mutator_create(const MutationMix *mix);
