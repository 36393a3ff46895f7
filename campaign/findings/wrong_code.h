// Puts the evidence of wrong code into a finding. Both do nothing for a fault of another kind.
#pragma once

#include "campaign/findings/finding.h"
#include "oracles/fault.h"
#include "oracles/observation.h"

// Sets the input words and the values.
void wrong_code_describe(Finding *finding, const Fault *fault);
// Adds what costs too much for every run: the lines that differ, and the second opinion.
void wrong_code_complete(Finding *finding, const Observation *observation, const Fault *fault);
// The lines are a diff of two modules, or else the source text that the tool wrote.
bool wrong_code_has_diff(const WrongCode *wrong_code);
const char *wrong_code_lines_heading(const WrongCode *wrong_code);
