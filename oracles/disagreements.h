// The oracles for faults that are silent: the tool finishes, and its answer is wrong.
#pragma once

#include "oracles/oracle.h"

#define KIND_ACCEPTS_INVALID "accepts-invalid"
#define KIND_VERSIONS_DISAGREE "versions-disagree"
#define KIND_INVALID_OUTPUT "invalid-output"
#define KIND_REFUSES_VALID "refuses-valid"
#define KIND_ROUND_TRIP "round-trip"

bool oracle_accepts_invalid(const Observation *observation, Fault *fault);
bool oracle_versions_disagree(const Observation *observation, Fault *fault);
bool oracle_invalid_output(const Observation *observation, Fault *fault);
bool oracle_refuses_valid(const Observation *observation, Fault *fault);
bool oracle_round_trip(const Observation *observation, Fault *fault);
