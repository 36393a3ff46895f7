// Faults of MLIR that have many messages.
#pragma once

#include "oracles/profile.h"

// A Profile.classify.
void classify_mlir_fault(const Observation *observation, Fault *fault);
