#include "harness/coverage/coverage.h"

#include "base/memory.h"
#include "base/shared_memory.h"
#include "harness/coverage/blocks.h"
#include "harness/coverage/coverage_map.h"
#include "harness/coverage/standard_library.h"

#include <stdlib.h>
#include <string.h>

struct Coverage {
    Library *library;
    SharedMemory memory;
    CoverageMap map;
    CoverageHeader shape; // a copy that a tool's stray write cannot reach
    Block *blocks;        // NULL for a library with its own counters
    size_t rule_count;
};

Coverage *coverage_create(Library *library, const Target *target, Error *error) {
    Coverage *coverage = memory_zeroed(1, sizeof *coverage);
    coverage->library = library;
    uint64_t address;
    size_t count = library_section(library, "__sancov_cntrs", &address).size;
    coverage->shape.features_per_block = count ? COUNTER_BUCKETS : 1;
    if (!count)
        coverage->blocks = blocks_find(library, target, &count);
    coverage->shape.block_count = (uint32_t)count;
    bool ready =
        count ? shared_memory_create(&coverage->memory, coverage_map_size(&coverage->shape), error)
              : fail(error, "no code to cover: the library has no unwind tables");
    if (!ready) {
        coverage_destroy(coverage);
        return NULL;
    }
    *(CoverageHeader *)coverage->memory.data = coverage->shape;
    coverage->map = coverage_map_view(coverage->memory.data);
    memset(coverage->map.armed, 1, coverage_feature_count(&coverage->shape));
    for (size_t i = 0; coverage->blocks && i < count; i++) {
        coverage->map.offsets[i] = coverage->blocks[i].offset;
        coverage->rule_count += coverage->blocks[i].is_rule;
    }
    return coverage;
}

void coverage_destroy(Coverage *coverage) {
    if (!coverage)
        return;
    shared_memory_destroy(&coverage->memory);
    free(coverage->blocks);
    free(coverage);
}

int coverage_descriptor(const Coverage *coverage) {
    return coverage->memory.descriptor;
}

void coverage_disarm_standard_counters(Coverage *coverage) {
    if (coverage->blocks)
        return;
    StandardFilter standard = standard_filter_for(coverage->library);
    for (size_t block = 0; block < coverage->shape.block_count; block++)
        if (standard_filter_drops(
                standard, library_function_at(coverage->library, coverage->map.offsets[block])))
            memset(coverage->map.armed + block * COUNTER_BUCKETS, 0, COUNTER_BUCKETS);
}

void coverage_begin_run(Coverage *coverage) {
    coverage->map.header->fresh_count = 0;
    if (coverage->map.comparisons)
        coverage->map.comparisons->fresh_count = coverage->map.comparisons->log_count = 0;
}

BlockFeatures coverage_fresh(const Coverage *coverage) {
    size_t limit = coverage_feature_count(&coverage->shape);
    size_t logged = coverage->map.header->fresh_count, count = 0;
    while (count < logged && count < limit && coverage->map.fresh[count] < limit)
        count++;
    return (BlockFeatures){coverage->map.fresh, count};
}

void coverage_rearm(Coverage *coverage, BlockFeatures features) {
    const CoverageMap *map = &coverage->map;
    for (size_t i = 0; i < features.count; i++) {
        uint32_t feature = features.items[i];
        if (map->armed[feature] ||
            map->header->rearmed_count >= coverage_feature_count(&coverage->shape))
            continue;
        map->armed[feature] = 1;
        map->rearmed[map->header->rearmed_count++] = feature;
    }
}

void coverage_rearm_fresh(Coverage *coverage) {
    coverage_rearm(coverage, coverage_fresh(coverage));
    ComparisonMap *comparisons = coverage->map.comparisons;
    for (size_t i = 0; comparisons && i < comparison_fresh_count(comparisons); i++)
        comparison_rearm(comparisons, comparisons->fresh[i]);
}

ComparisonMap *coverage_comparisons(const Coverage *coverage) {
    return coverage->map.comparisons;
}

size_t coverage_block_count(const Coverage *coverage) {
    return coverage->shape.block_count;
}

size_t coverage_rule_count(const Coverage *coverage) {
    return coverage->rule_count;
}

size_t coverage_block_of(const Coverage *coverage, uint32_t feature) {
    return feature / coverage->shape.features_per_block;
}

uint8_t coverage_bit_of(const Coverage *coverage, uint32_t feature) {
    return (uint8_t)(1U << feature % coverage->shape.features_per_block);
}

bool coverage_is_rule(const Coverage *coverage, size_t block) {
    return coverage->blocks && coverage->blocks[block].is_rule;
}

uint32_t coverage_block_offset(const Coverage *coverage, size_t block) {
    return coverage->map.offsets[block];
}

Library *coverage_library(const Coverage *coverage) {
    return coverage->library;
}
