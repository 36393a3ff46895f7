// The blocks of the tool that a run reached, and in an instrumented build their hit counts.
#include "engine/feedback/feedback.h"

static void collect(Feedback *feedback, const RunResult *run_result) {
    (void)run_result;
    BlockFeatures hit = coverage_fresh(feedback->coverage);
    for (size_t i = 0; i < hit.count; i++)
        feedback_add(feedback, hit.items[i]);
}

static void arm(Feedback *feedback, uint32_t key) {
    coverage_rearm(feedback->coverage, (BlockFeatures){&key, 1});
}

static bool record(Feedback *feedback, uint32_t key) {
    return progress_reach(feedback->progress, feedback->coverage, (BlockFeatures){&key, 1});
}

// A compiler lays out what a branch guards right after it.
static double nearness(const Feedback *feedback, uint32_t key) {
    enum { NEIGHBOURS = 8 };
    size_t block = coverage_block_of(feedback->coverage, key), unreached = 0;
    size_t end = coverage_block_count(feedback->coverage);
    for (size_t next = block + 1; next <= block + NEIGHBOURS && next < end; next++)
        unreached += !feedback->progress->reached[next];
    return (double)unreached / NEIGHBOURS;
}

const FeedbackSource feedback_blocks = {
    .collect = collect, .arm = arm, .record = record, .nearness = nearness};
