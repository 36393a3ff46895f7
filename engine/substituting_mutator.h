// Adds the mutation "compared-value", which answers the comparisons that a corpus input failed.
#pragma once

#include "harness/coverage/comparison_map.h"

// Takes `inner` over. `map` must outlive the result, and hold the run of each input that is kept.
Mutator *substituting_mutator_wrap(Mutator *inner, Language language, const ComparisonMap *map);
