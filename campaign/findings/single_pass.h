// Ways to show a fault of a list of passes, or of a recipe, with one pass.
#pragma once

#include "oracles/fault.h"
#include "oracles/observation.h"

// Adds inputs to try, the best first: no pass at all, the guilty pass on the run's module, that
// pass on the module as it stood before it, and last a recipe spelled out, of which reduction can
// drop passes. It adds none for a tool that has no passes.
void single_pass_candidates(const Observation *observation, const Fault *fault,
                            BufferList *candidates);
