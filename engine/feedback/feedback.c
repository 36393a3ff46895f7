#include "engine/feedback/feedback.h"

#include "base/memory.h"
#include "engine/feedback/rarity.h"

void feedback_add(Feedback *feedback, uint32_t key) {
    Feature feature = {feedback->domain, key};
    uint64_t *is_disarmed = key_map_at(&feedback->is_disarmed, feature_id(feature));
    if (*is_disarmed) {
        rarity_count(feedback, feature);
        return;
    }
    *is_disarmed = true;
    FeatureList *fresh = &feedback->fresh;
    ARRAY_PUSH(fresh->items, fresh->count, fresh->capacity, feature);
}

Features feedback_collect(Feedback *feedback, const RunResult *run_result) {
    feedback->fresh.count = 0;
    for (feedback->domain = 0; feedback->sources[feedback->domain]; feedback->domain++)
        feedback->sources[feedback->domain]->collect(feedback, run_result);
    return feature_list_view(&feedback->fresh);
}

void feedback_arm(Feedback *feedback, Features features) {
    for (size_t i = 0; i < features.count; i++) {
        Feature feature = features.items[i];
        const FeedbackSource *source = feedback->sources[feature.domain];
        *key_map_at(&feedback->is_disarmed, feature_id(feature)) = false;
        if (source->arm)
            source->arm(feedback, feature.key);
    }
}

void feedback_disarm(Feedback *feedback, Features features) {
    for (size_t i = 0; i < features.count; i++)
        *key_map_at(&feedback->is_disarmed, feature_id(features.items[i])) = true;
}

bool feedback_record(Feedback *feedback, Features features) {
    bool is_new = false;
    for (size_t i = 0; i < features.count; i++) {
        const FeedbackSource *source = feedback->sources[features.items[i].domain];
        is_new |= !source->record || source->record(feedback, features.items[i].key);
    }
    return is_new;
}

void feedback_free(Feedback *feedback) {
    feature_list_free(&feedback->fresh);
    key_map_free(&feedback->is_disarmed);
    key_map_free(&feedback->watched_hits);
}
