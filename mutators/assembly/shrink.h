// Reduces assembly text by lines, then tokens, then characters.
#pragma once

#include "mutators/mutator.h"

void assembly_shrink(Buffer *input, ShrinkEffort effort, ShrinkTest test, void *context);
