// Causes of invalid output in the library that the optimizer and the linker share.
#pragma once

#include "oracles/observation.h"

// The signature of a cause that shows under many passes and messages, or NULL.
const char *cause_in_any_pass(const Observation *observation, const char *message);

// Whether the validator's complaint about the output may well be no fault of the tool.
bool complaint_is_doubtful_in_any_pass(const char *message);
