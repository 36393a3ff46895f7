// A feature: something that a run did, for which its input is worth keeping.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t domain; // which feedback source
    uint32_t key;    // which of that source's features
} Feature;

// A borrowed view.
typedef struct {
    const Feature *items;
    size_t count;
} Features;

// Zero is empty.
typedef struct {
    Feature *items;
    size_t count;
    size_t capacity;
} FeatureList;

static inline uint64_t feature_id(Feature feature) {
    return (uint64_t)feature.domain << 32 | feature.key;
}

static inline Features feature_list_view(const FeatureList *list) {
    return (Features){list->items, list->count};
}

FeatureList feature_list_sorted_copy(Features features);
// The list must be sorted.
bool feature_list_contains(const FeatureList *list, Feature feature);
void feature_list_free(FeatureList *list);
