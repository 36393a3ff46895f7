// Invalid output from a pass that was asked for what the module cannot have.
#pragma once

#include "oracles/fault.h"

// Lowers such a fault's rank, and says why. The pass should refuse, so it stays a finding.
void opt_rank_misuse(Fault *fault);
