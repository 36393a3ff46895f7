// What looks like a fault and is none.
#pragma once

#include "oracles/oracle.h"

// The optimizer ran out of ids, or was asked for work as large as a loop's trip count.
bool noise_is_exhaustion(const Observation *observation);
// The tool stopped at an assertion or an exception that says that it lacks a feature.
bool noise_is_declared_gap(const Outcome *tool);
// The validator's flags ask it to accept mistyped pointers.
bool noise_relaxes_typing(const char *flags);
// An older validator lacks a feature of the input, or enforces a rule that was lifted on purpose.
bool noise_is_outdated_rejection(const Observation *observation, const char *message);
// The output is invalid only because of what the user asked for, or the validator cannot judge it.
bool noise_is_expected_output(const Observation *observation, const char *message);
// Whether a refusal calls the module malformed, rather than declaring a lack of support.
bool noise_leaves_refusal(const char *message);
