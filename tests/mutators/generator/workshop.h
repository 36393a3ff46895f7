// A builder with its own module and knowledge, for tests.
#pragma once

#include "mutators/spirv/generator/knowledge.h"
#include "tests/support/tools.h"

// It is ready after workshop_open(), with a mix that allows everything.
extern Builder workshop;
extern MutationMix workshop_mix;

void workshop_open(void);
void workshop_close(void);

// Replaces the module, and tells the builder what is known about it.
void workshop_load(Bytes module, const char *environment);
// Both are valid until the next call.
Bytes workshop_bytes(void);
const Outcome *workshop_validate(void);
bool workshop_is_accepted(void);
// Applies one of the generator's mutations.
bool workshop_apply(const char *mutation);
// Validates the module and hands the answer to the knowledge, as the engine would.
bool workshop_learn(bool kept);
