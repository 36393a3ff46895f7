// Coverage by function. A function's value is a string with one mark for each of its blocks, in the
// order of their addresses, so the coverage of two shards can be joined.
#pragma once

#include "campaign/document.h"
#include "engine/progress.h"

enum { MARK_BLOCK = '.', MARK_BLOCK_REACHED = '#', MARK_RULE = 'r', MARK_RULE_REACHED = 'R' };

typedef struct {
    size_t blocks;
    size_t block_count;
    size_t rules;
    size_t rule_count;
} CoverageTally;

// The short name of the function that holds the block, or "sub_OFFSET" in a stripped library. The
// caller frees it.
char *function_coverage_name(Coverage *coverage, size_t block);
// An object from names to marks. Instances of one template share a name.
json_t *function_coverage_measure(Coverage *coverage, const Progress *progress);
// Adds what `other` reached to `functions`.
void function_coverage_join(json_t *functions, json_t *other);

void function_coverage_tally(const char *marks, CoverageTally *tally);
CoverageTally function_coverage_total(json_t *functions);
