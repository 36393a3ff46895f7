// Moves one number of an input to where a comparison of it may tip over.
#pragma once

#include "mutators/mutator.h"
#include "mutators/telling_opcodes.h"

// What is known of the code that is aimed at.
typedef struct {
    uint32_t constant; // that it compares with, or 0
    const TellingOpcodes *opcodes;
} BoundaryHints;

// False if the input has no number.
bool boundary_value_apply(Language language, Bytes input, BoundaryHints hints, Random *random,
                          Buffer *output);
