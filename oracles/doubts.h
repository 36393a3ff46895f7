// Input that its validator or verifier accepts, although no producer should write it. Invalid
// output from it is no finding, and a crash on it ranks like one on invalid input.
#pragma once

#include "oracles/oracle.h"

// The reason, as a clause that can follow "but"; NULL if there is none.
const char *doubt_about(const Observation *observation);
