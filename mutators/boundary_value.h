// Moves one number of an input to where a comparison of it may tip over.
#pragma once

#include "mutators/mutator.h"

// `constant` is one that the tool compares with, or 0. False if the input has no number.
bool boundary_value_apply(Language language, Bytes input, uint32_t constant, Random *random,
                          Buffer *output);
