// What looks like a fault and is none.
#pragma once

#include "oracles/oracle.h"

// The optimizer ran out of ids, or was asked for work as large as a loop's trip count.
bool noise_is_exhaustion(const Observation *observation);
// The validator's flags ask it to accept mistyped pointers.
bool noise_relaxes_typing(const char *flags);
// A parser met an opcode, an enumerant or an instruction set that its grammar lacks.
bool noise_is_unknown_word(const char *message);
// An older validator enforces a rule that the specifications have since lifted, or never had.
bool noise_is_lifted_rule(const char *message);
// The output is invalid only because of what the user asked for, or the validator cannot judge it.
bool noise_is_expected_output(const Observation *observation, const char *message);
// Whether a refusal calls the module malformed, rather than declaring a lack of support.
bool noise_leaves_refusal(const char *message);
