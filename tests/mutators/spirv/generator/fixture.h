// A builder with its own module and knowledge, for tests.
#pragma once

#include "mutators/spirv/generator/knowledge.h"
#include "tests/support/tools.h"

// It is ready after fixture_open(), with a mix that allows everything.
extern Builder fixture;
extern MutationMix fixture_mix;

void fixture_open(void);
void fixture_close(void);

// Replaces the module, and tells the builder what is known about it.
void fixture_load(Bytes module, const char *environment);
// Both are valid until the next call.
Bytes fixture_bytes(void);
const Outcome *fixture_validate(void);
bool fixture_is_accepted(void);
// Applies one of the generator's mutations.
bool fixture_apply(const char *mutation);
// Validates the module and hands the answer to the knowledge, as the engine would.
bool fixture_learn(bool kept);
