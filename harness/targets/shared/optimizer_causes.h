// Causes of invalid output in the library that the optimizer and the linker share.
#pragma once

#include "oracles/observation.h"

// The signature of a cause that shows under many passes and messages, or NULL.
const char *cause_in_any_pass(const Observation *observation, const char *message);
