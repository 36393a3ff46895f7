// The SanitizerCoverage counters of an instrumented library.
#pragma once

#include "base/error.h"
#include "harness/coverage/coverage_map.h"

// Chooses the counters of the library loaded at `base`, fills in the map's offsets, and
// attaches the comparison hooks.
bool counters_select(const CoverageMap *map, const uint8_t *base, Error *error);
// Turns the counts of a run into hits, and clears them.
void counters_collect(const CoverageMap *map);
