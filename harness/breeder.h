// A subject's mutators, for whole inputs: it takes the settings out of an input before a mutator
// sees it, and puts them back afterwards.
#pragma once

#include "harness/catalog.h"

typedef struct Breeder Breeder;

Breeder *breeder_open(const Subject *subject, Error *error);
void breeder_close(Breeder *breeder);
const Mutator *breeder_mutator(const Breeder *breeder);

// False when the mutation does not apply, or changes nothing. `donor` may be empty.
bool breeder_mutate(Breeder *breeder, size_t mutation, Bytes parent, Bytes donor, Random *random,
                    Buffer *mutant);
// Changes the settings alone, in place. The target must have vary_settings.
void breeder_vary_settings(Breeder *breeder, Random *random, Buffer *input);

// See Mutator.learn. The feedback's position counts the instructions of the whole input.
bool breeder_learn(Breeder *breeder, Bytes input, MutationFeedback feedback);
// See Mutator.shrink. The flags shrink too, and with thorough effort so does the environment.
void breeder_shrink(Breeder *breeder, Buffer *input, ShrinkEffort effort, ShrinkTest test,
                    void *context);
