// Joins what follows from one thing that is wrong with the input: a flaw of an invalid module, or a
// doubt about a valid one.
#pragma once

#include "campaign/findings/finding.h"
#include "harness/target.h"

// For a reduced, invalid input, which `input` is without its settings.
void misuse_add_flaw(Finding *finding, const Target *target, Bytes input);
// For a reduced, valid one. It gives way to any evidence that the finding has by then.
void misuse_add_doubt(Finding *finding, const Target *target);
