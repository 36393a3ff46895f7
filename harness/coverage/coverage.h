// The coverage of one library, as spvhound sees it. See coverage_map.h for "feature" and "armed".
#pragma once

#include "harness/coverage/comparison_map.h"
#include "harness/coverage/library.h"

typedef struct Coverage Coverage;

typedef struct {
    const uint32_t *items;
    size_t count;
} BlockFeatures;

// Every feature starts armed.
Coverage *coverage_create(Library *library, const Target *target, Error *error);
void coverage_destroy(Coverage *coverage);
// The shared memory, to hand to a worker.
int coverage_descriptor(const Coverage *coverage);
// See standard_library.h. Only a worker can tell where a library's own counters are, so one must
// have started.
void coverage_disarm_standard_counters(Coverage *coverage);

void coverage_begin_run(Coverage *coverage);
// The armed features that the last run hit, valid until the next run.
BlockFeatures coverage_fresh(const Coverage *coverage);
void coverage_rearm(Coverage *coverage, BlockFeatures features);
// Arms all that the last run showed again, comparisons included.
void coverage_rearm_fresh(Coverage *coverage);
// NULL unless the library is instrumented.
ComparisonMap *coverage_comparisons(const Coverage *coverage);

size_t coverage_block_count(const Coverage *coverage);
size_t coverage_rule_count(const Coverage *coverage);
size_t coverage_block_of(const Coverage *coverage, uint32_t feature);
// Tells the features of one block apart.
uint8_t coverage_bit_of(const Coverage *coverage, uint32_t feature);
bool coverage_is_rule(const Coverage *coverage, size_t block);
uint32_t coverage_block_offset(const Coverage *coverage, size_t block);
Library *coverage_library(const Coverage *coverage);
