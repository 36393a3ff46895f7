// Faults of MLIR that have many messages.
#pragma once

#include "oracles/profile.h"

// A Profile.classify.
void classify_mlir_fault(const Observation *observation, Fault *fault);

// Whether the verifier names a signed or an unsigned integer, as opposed to a signless one.
bool mlir_complaint_shows_signedness(const char *message);
