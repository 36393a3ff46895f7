// Writes one operand of a tool's comparison where the other stands in the input.
#pragma once

#include "mutators/mutator.h"

enum { OPERAND_SIZE_MAX = 64 };

typedef struct {
    uint8_t size;
    uint8_t bytes[OPERAND_SIZE_MAX];
} ComparedValue;

// It holds no pointer, so that it can lie in shared memory.
typedef struct {
    bool is_number; // of 1, 2, 4 or 8 bytes, with the lowest first; otherwise a string or memory
    ComparedValue seen;
    ComparedValue wanted;
} Substitution;

// Replaces one occurrence of the seen value by the wanted one or, for a number, sometimes by a
// neighbour of it. False if there is no occurrence.
bool substitution_apply(const Substitution *substitution, Language language, Bytes input,
                        Random *random, Buffer *output);
