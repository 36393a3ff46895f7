// Finds the pass after which the optimizer's module is no longer valid.
#pragma once

#include "oracles/observation.h"

typedef struct {
    const char *name;
    const Outcome *check; // the validator on the module after it; NULL if no pass is guilty
} GuiltyPass;

// Runs prefixes of the passes, if the target has a pass runner, to find one that makes the module
// invalid before any crashes.
void guilty_pass_find(const Observation *observation, GuiltyPass *guilty);
