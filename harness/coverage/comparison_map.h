// What the comparison hooks of an instrumented library tell, in memory shared with the worker.
//
// A site is a place in the code that compares, a case of a switch, or a constant string. It is open
// until its operands have been equal once, and costs next to nothing after that.
#pragma once

#include "mutators/substitution.h"

enum {
    COMPARISON_SITE_BITS = 18, // sites are hashed, so a few share a number
    COMPARISON_SITES = 1 << COMPARISON_SITE_BITS,
    COMPARISON_LOG_MAX = 4096,
    // Each of these may add an input to the corpus.
    COMPARISON_RECORDS_MAX = 2048,
    CLOSENESS_EQUAL = UINT8_MAX,
};

typedef struct {
    uint32_t site;
    uint8_t closeness; // how many bits of a wide constant matched, if more than half; otherwise 0
    bool is_against_constant; // which is the wanted value; otherwise either may be from the input
    Substitution operands;
} LoggedComparison;

// Zero is the start. A feature is a site and a closeness that is a record for that site.
typedef struct {
    uint32_t log_count;
    uint32_t fresh_count;
    uint32_t record_count;
    uint32_t fresh[COMPARISON_RECORDS_MAX];
    LoggedComparison log[COMPARISON_LOG_MAX]; // one for each open site that the run passed
    uint8_t record[COMPARISON_SITES];
    uint8_t rearmed[COMPARISON_SITES]; // a closeness to report once more, or 0
} ComparisonMap;

static inline uint32_t comparison_feature(uint32_t site, uint8_t closeness) {
    return site << 8 | closeness;
}

static inline uint32_t comparison_site_of(uint32_t feature) {
    return feature >> 8;
}

// These four stay in bounds after a stray write of the tool's.

static inline size_t comparison_log_count(const ComparisonMap *map) {
    return map->log_count <= COMPARISON_LOG_MAX ? map->log_count : 0;
}

static inline size_t comparison_fresh_count(const ComparisonMap *map) {
    return map->fresh_count <= COMPARISON_RECORDS_MAX ? map->fresh_count : 0;
}

static inline bool comparison_is_open(const ComparisonMap *map, uint32_t site) {
    return map->record[site % COMPARISON_SITES] != CLOSENESS_EQUAL;
}

static inline void comparison_rearm(ComparisonMap *map, uint32_t feature) {
    map->rearmed[comparison_site_of(feature) % COMPARISON_SITES] = (uint8_t)feature;
}
