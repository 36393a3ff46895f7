// Tells whether a wrong value lay in a variable that an atomic operation has updated. Such an
// operation returns the old value, so its own result is right even if it stores a wrong one.
#pragma once

#include "oracles/wrong_code/miscompilation.h"

// Both read the trace that glsl_first_wrong_step() leaves.
bool atomic_updated_pointee(const Observation *observation, Id pointer);
bool atomic_updated_buffer(const Observation *observation, const Port *port);
