// Slots: operands that take any value of their type, so that one can be swapped for another.
#pragma once

#include "mutators/spirv/builder.h"

typedef struct {
    Instruction *user;
    size_t index;
    Id value;
    Id type; // plain data
} Slot;

// A slot of the module or of a new operation, with the cursor where its value can be computed.
Slot pick_or_build_slot(Builder *builder);
