// A subject's mutators, for whole inputs: it takes the settings out of an input before a mutator
// sees it, and puts them back afterwards.
#pragma once

#include "harness/builds/catalog.h"
#include "harness/coverage/comparison_map.h"
#include "harness/coverage/dictionary.h"
#include "mutators/boundary_value.h"

typedef struct InputMutator InputMutator;

InputMutator *input_mutator_open(const Subject *subject, Error *error);
// Without the mutations that run the target's producers.
InputMutator *input_mutator_open_unfed(const Subject *subject, Error *error);
void input_mutator_close(InputMutator *input_mutator);
const Mutator *input_mutator_base(const InputMutator *input_mutator);
// From now on, the library's words and numbers that lie next to unreached code are preferred.
void input_mutator_follow(InputMutator *input_mutator, ReachedBlocks reached);
// Adds a mutation to the list, which draws on the comparisons of an instrumented build.
void input_mutator_use_comparisons(InputMutator *input_mutator, const ComparisonMap *comparisons);

// False when the mutation does not apply, or changes nothing. `donor` may be empty.
bool input_mutator_apply(InputMutator *input_mutator, size_t mutation, Bytes parent, Bytes donor,
                         Random *random, Buffer *mutant);
// The same for mutators/boundary_value.h.
bool input_mutator_boundary_value(InputMutator *input_mutator, Bytes parent, BoundaryHints hints,
                                  Random *random, Buffer *mutant);
// Changes the settings alone, in place. The target must have options.
void input_mutator_vary_settings(InputMutator *input_mutator, Random *random, Buffer *input);
// Gives the input the flags of another, in place. False if that changes nothing or is not allowed.
bool input_mutator_borrow_settings(InputMutator *input_mutator, Bytes lender, Buffer *input);

// See Mutator.learn. The feedback's position counts the instructions of the whole input.
bool input_mutator_learn(InputMutator *input_mutator, Bytes input, MutationFeedback feedback);
// See Mutator.shrink. The flags shrink too, and with thorough effort so does the environment.
void input_mutator_shrink(InputMutator *input_mutator, Buffer *input, ShrinkEffort effort,
                          ShrinkTest test, void *context);
