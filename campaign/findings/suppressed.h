// Counts the faults that suppressions cover, and keeps an example of each suppression and target.
// An example is stored as a finding is, so it replays, resumes and merges in the same way.
#pragma once

#include "campaign/findings/finding.h"
#include "campaign/shard.h"
#include "campaign/tool_cache.h"

// For one subject. With the first three set, zero is empty.
typedef struct {
    const Shard *shard;
    const Subject *subject;
    ToolCache *tools;
    struct SuppressionHits *items;
    size_t count;
    size_t capacity;
} SuppressionCounter;

void suppression_counter_note(SuppressionCounter *counter, const RunResult *run_result,
                              const char *origin, uint64_t runs);
// Writes the hits, and any better example, that have come in since the last call.
bool suppression_counter_flush(SuppressionCounter *counter, Error *error);
