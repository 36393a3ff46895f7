// Turns a run into features, and knows which of them are new to this engine.
//
// A feature is armed until a run shows it. That run finds it fresh, and later ones do not, unless
// it is armed again.
#pragma once

#include "base/key_map.h"
#include "engine/feedback/feature.h"
#include "engine/progress.h"
#include "harness/observe/observer.h"

typedef struct Feedback Feedback;

// One domain of features.
typedef struct {
    // Calls feedback_add() for the features of a run. It follows every run, so it must be cheap.
    void (*collect)(Feedback *feedback, const RunResult *run_result);
    // Optional. For a source that reports a feature only once: makes it report this one again.
    void (*arm)(Feedback *feedback, uint32_t key);
    // Optional. Adds the feature to the jobs' shared progress, and returns whether it was not there
    // yet. Without this, an input is saved whenever its feature is new to its own job.
    bool (*record)(Feedback *feedback, uint32_t key);
    // Optional. From 0 to 1: how much unreached code lies next to the feature.
    double (*nearness)(const Feedback *feedback, uint32_t key);
} FeedbackSource;

// A feature's domain is its source's place in such a list, which ends with NULL.
extern const FeedbackSource *const FEEDBACK_SOURCES[];

// Start with the first three members, and zero for the rest.
struct Feedback {
    const FeedbackSource *const *sources;
    Coverage *coverage;
    Progress *progress;

    uint32_t domain; // of the source that is collecting
    FeatureList fresh;
    KeyMap is_disarmed;
    KeyMap watched_hits;       // see rarity.h
    const FeatureList *parent; // of the entry whose mutant is running; NULL for other runs
};

// For a source's `collect`. A key that repeats, or is not armed, is ignored.
void feedback_add(Feedback *feedback, uint32_t key);

// Disarms and returns the armed features of the latest run. They are valid until the next call.
Features feedback_collect(Feedback *feedback, const RunResult *run_result);
void feedback_arm(Feedback *feedback, Features features);
void feedback_disarm(Feedback *feedback, Features features);
// Returns whether one of the features is new to all jobs.
bool feedback_record(Feedback *feedback, Features features);
void feedback_free(Feedback *feedback);
