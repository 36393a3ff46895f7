// What the fuzzers of spvhound's own code share.
#pragma once

#include "mutators/mutator.h"

#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: %s is false\n", __FILE__, __LINE__, #condition);               \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Applies a chain of mutations and then shrinks the result. The input's hash makes every choice, so
// that an input is an ordinary file.
void exercise_mutator(Mutator *mutator, Bytes input);
