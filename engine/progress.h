// What all the jobs of one subject have done so far. It lives in memory that they share.
#pragma once

#include "engine/comparison_counts.h"
#include "harness/coverage/coverage.h"
#include "spirv/opcode_set.h"

#include <stdatomic.h>

enum { PROGRESS_BLOCKS_MAX = 1 << 24, PROGRESS_MUTATIONS_MAX = 256, MUTATION_NAME_MAX = 48 };

typedef _Atomic uint64_t Count;

typedef struct {
    char name[MUTATION_NAME_MAX]; // "" ends the list
    bool preserving;
    Count tries;
    Count valid;
    Count new_coverage;
    Count findings;
} MutationYield;

// Zero is the start.
typedef struct {
    Count runs;        // of mutants
    Count upkeep_runs; // of seeds, other jobs' inputs and trimming
    Count valid_runs;
    Count gated_runs;
    Count crashes;
    Count tool_microseconds;

    Count block_count;
    Count rule_count;
    Count blocks;
    Count rules;
    Count seed_blocks;
    Count opcodes; // that appear in a valid module

    ComparisonCounts comparisons;
    MutationYield mutations[PROGRESS_MUTATIONS_MAX];
    _Atomic bool has_opcode[UINT16_MAX + 1];
    _Atomic uint8_t reached[PROGRESS_BLOCKS_MAX]; // per block, the bits of its features
} Progress;

// Records the library's totals, or fails if it has too many blocks.
bool progress_start(Progress *progress, const Coverage *coverage, Error *error);
// Returns whether no job had reached one of the features before.
bool progress_reach(Progress *progress, const Coverage *coverage, BlockFeatures features);
void progress_add_opcodes(Progress *progress, const OpcodeSet *opcodes);
