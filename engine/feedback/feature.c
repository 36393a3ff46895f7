#include "engine/feedback/feature.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static int compare_features(const void *left, const void *right) {
    uint64_t a = feature_id(*(const Feature *)left), b = feature_id(*(const Feature *)right);
    return (a > b) - (a < b);
}

FeatureList feature_list_sorted_copy(Features features) {
    if (!features.count)
        return (FeatureList){0};
    Feature *items = memory_zeroed(features.count, sizeof *items);
    memcpy(items, features.items, features.count * sizeof *items);
    qsort(items, features.count, sizeof *items, compare_features);
    return (FeatureList){items, features.count, features.count};
}

bool feature_list_contains(const FeatureList *list, Feature feature) {
    return list->count &&
           bsearch(&feature, list->items, list->count, sizeof feature, compare_features);
}

void feature_list_free(FeatureList *list) {
    free(list->items);
    *list = (FeatureList){0};
}
