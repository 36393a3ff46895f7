// Reduces a SPIR-V module by its structure. Invalid and corrupt modules are reduced too.
#pragma once

#include "mutators/mutator.h"

// Offers smaller modules to `test`, and leaves the last accepted one in `input`. Each candidate
// takes linear time. Only the very last one of a thorough run, which renumbers the ids, is no
// smaller than the one before.
void spirv_shrink(Buffer *input, ShrinkEffort effort, ShrinkTest test, void *context);
