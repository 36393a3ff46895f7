#include "engine/feedback/rarity.h"

#include "base/memory.h"

// Each watched feature costs a breakpoint in every run that shows it.
enum { SAMPLE_MAX = 12, COMMON_HITS = 8 };

static size_t stride_of(const FeatureList *features) {
    return 1 + features->count / (SAMPLE_MAX + 1);
}

static void arm_in_source(Feedback *feedback, Feature feature) {
    const FeedbackSource *source = feedback->sources[feature.domain];
    if (source->arm)
        source->arm(feedback, feature.key);
}

void rarity_watch(Feedback *feedback, const FeatureList *features) {
    for (size_t i = 0; i < features->count; i += stride_of(features)) {
        key_map_at(&feedback->watched_hits, feature_id(features->items[i]));
        arm_in_source(feedback, features->items[i]);
    }
}

void rarity_count(Feedback *feedback, Feature feature) {
    uint64_t *hits = key_map_find(&feedback->watched_hits, feature_id(feature));
    if (!hits || *hits >= COMMON_HITS)
        return;
    *hits += feedback->parent && !feature_list_contains(feedback->parent, feature);
    if (*hits < COMMON_HITS)
        arm_in_source(feedback, feature);
}

static double promise_of(const Feedback *feedback, Feature feature) {
    const FeedbackSource *source = feedback->sources[feature.domain];
    const uint64_t *hits = key_map_find(&feedback->watched_hits, feature_id(feature));
    double rarity = !hits ? 1 : *hits >= COMMON_HITS ? 0 : 1 / (1 + (double)*hits);
    return source->nearness ? rarity * source->nearness(feedback, feature.key) : 0;
}

double rarity_promise(const Feedback *feedback, const FeatureList *features) {
    double promise = 0;
    for (size_t i = 0; i < features->count; i += stride_of(features))
        promise += promise_of(feedback, features->items[i]);
    return promise;
}

FeatureList rarity_promising(const Feedback *feedback, const FeatureList *features) {
    FeatureList promising = {0};
    for (size_t i = 0; i < features->count; i += stride_of(features))
        if (promise_of(feedback, features->items[i]) > 0)
            ARRAY_PUSH(promising.items, promising.count, promising.capacity, features->items[i]);
    return promising;
}
