// The comparison hooks of an instrumented library, and those of a sanitizer's string functions.
#pragma once

#include "harness/coverage/comparison_map.h"

// From now on they note the comparisons of the library whose code and constants are `image`.
void comparisons_attach(ComparisonMap *shared, Bytes image);
void comparisons_begin_run(void);
// Turns the run's records of closeness into fresh features.
void comparisons_end_run(void);
