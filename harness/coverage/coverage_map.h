// The coverage memory that spvhound and a worker share.
//
// A feature is a block, or for a library with its own counters a block and a bucket of hit counts.
// Hitting an armed feature disarms it and logs it as fresh; a disarmed one costs nothing.
#pragma once

#include "harness/coverage/comparison_map.h"

enum { COUNTER_BUCKETS = 8 };

typedef struct {
    uint32_t block_count;
    uint32_t features_per_block; // 1 for breakpoints, or COUNTER_BUCKETS
    uint32_t fresh_count;
    uint32_t rearmed_count;
} CoverageHeader;

typedef struct {
    CoverageHeader *header;
    uint32_t *offsets;          // per block, in the library
    uint32_t *fresh;            // the features that this run disarmed
    uint32_t *rearmed;          // the features that spvhound armed again since the last run
    uint8_t *armed;             // per feature
    ComparisonMap *comparisons; // NULL for breakpoints
} CoverageMap;

static inline size_t coverage_feature_count(const CoverageHeader *header) {
    return (size_t)header->block_count * header->features_per_block;
}

static inline size_t coverage_comparisons_size(const CoverageHeader *header) {
    return header->features_per_block == COUNTER_BUCKETS ? sizeof(ComparisonMap) : 0;
}

static inline size_t coverage_map_size(const CoverageHeader *header) {
    size_t features = coverage_feature_count(header);
    return sizeof *header + coverage_comparisons_size(header) +
           (header->block_count + 2 * features) * sizeof(uint32_t) + features;
}

static inline CoverageMap coverage_map_view(CoverageHeader *header) {
    size_t features = coverage_feature_count(header);
    size_t comparisons_size = coverage_comparisons_size(header);
    uint32_t *offsets = (uint32_t *)((uint8_t *)(header + 1) + comparisons_size);
    uint32_t *fresh = offsets + header->block_count;
    return (CoverageMap){header,
                         offsets,
                         fresh,
                         fresh + features,
                         (uint8_t *)(fresh + 2 * features),
                         comparisons_size ? (ComparisonMap *)(header + 1) : NULL};
}

static inline void coverage_map_hit(const CoverageMap *map, uint32_t feature) {
    if (map->armed[feature]) {
        map->armed[feature] = 0;
        map->fresh[map->header->fresh_count++] = feature;
    }
}
