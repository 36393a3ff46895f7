// In an instrumented build: that a run came closer to a wide constant than any before it.
#include "engine/feedback/feedback.h"

static void collect(Feedback *feedback, const RunResult *run_result) {
    (void)run_result;
    const ComparisonMap *map = coverage_comparisons(feedback->coverage);
    for (size_t i = 0; map && i < comparison_fresh_count(map); i++)
        feedback_add(feedback, map->fresh[i]);
}

static void arm(Feedback *feedback, uint32_t key) {
    comparison_rearm(coverage_comparisons(feedback->coverage), key);
}

// Unreached code lies right behind a comparison that is still open.
static double nearness(const Feedback *feedback, uint32_t key) {
    return comparison_is_open(coverage_comparisons(feedback->coverage), comparison_site_of(key));
}

const FeedbackSource feedback_comparisons = {.collect = collect, .arm = arm, .nearness = nearness};
