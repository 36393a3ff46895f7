// Keeps inputs that reach new code. One-shot feedback never prefers a smaller input by itself, so
// a new input is trimmed at once, by arming its blocks again for each candidate.
#include "engine/engine_state.h"

#include "base/memory.h"

#include <stdlib.h>

enum {
    // Trimming may take these runs, and then one for every so many mutants.
    TRIM_RUNS_AT_START = 100,
    MUTANTS_PER_TRIM_RUN = 3,
    LEADS_MAX = 32,
};

typedef struct {
    Engine *engine;
    FeatureList goal; // sorted
    bool must_be_valid;
} Trimming;

static Features features_of(const FeatureList *list) {
    return (Features){list->items, list->count};
}

static int compare_features(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static FeatureList sorted_copy(Features features) {
    FeatureList list = {0};
    for (size_t i = 0; i < features.count; i++)
        ARRAY_PUSH(list.items, list.count, list.capacity, features.items[i]);
    if (list.count)
        qsort(list.items, list.count, sizeof *list.items, compare_features);
    return list;
}

static void adopt(Engine *engine, Bytes input, const Trial *trial, bool is_saved) {
    corpus_add(&engine->parents, input, trial->is_valid);
    engine_teach(engine, input, trial, (MutationFeedback){.kept = true});
    if (is_saved)
        engine->host.keep(engine->host.context, input);
}

void engine_keep_whole(Engine *engine, Bytes input, const Trial *trial, bool is_wanted) {
    bool is_first = progress_reach(engine->progress, engine->coverage, trial->fresh);
    adopt(engine, input, trial, is_first || is_wanted);
}

static Trial run_for_goal(Trimming *trimming, Bytes input) {
    Engine *engine = trimming->engine;
    engine->trim_runs++;
    engine->progress->upkeep_runs++;
    coverage_rearm(engine->coverage, features_of(&trimming->goal));
    return engine_try(engine, input, "trimming");
}

// Returns how much of the goal the run reached. What else it reached is left for a later run.
static size_t sort_out(Trimming *trimming, Bytes input, Features fresh) {
    Engine *engine = trimming->engine;
    const FeatureList *goal = &trimming->goal;
    size_t reached = 0;
    for (size_t i = 0; i < fresh.count; i++) {
        if (bsearch(&fresh.items[i], goal->items, goal->count, sizeof *goal->items,
                    compare_features))
            reached++;
        else
            coverage_rearm(engine->coverage, (Features){&fresh.items[i], 1});
    }
    if (reached < fresh.count && engine->leads.count < LEADS_MAX)
        buffer_list_add(&engine->leads, input);
    return reached;
}

static ShrinkAnswer test_candidate(void *context, Bytes candidate) {
    Trimming *trimming = context;
    if (!candidate.size)
        return SHRINK_REJECT;
    Trial trial = run_for_goal(trimming, candidate);
    bool reaches_goal = sort_out(trimming, candidate, trial.fresh) == trimming->goal.count;
    return reaches_goal && (trial.is_valid || !trimming->must_be_valid) ? SHRINK_ACCEPT
                                                                        : SHRINK_REJECT;
}

void engine_keep_trimmed(Engine *engine, Bytes input, const Trial *trial) {
    if (engine->trim_runs > TRIM_RUNS_AT_START + engine->mutant_runs / MUTANTS_PER_TRIM_RUN) {
        engine_keep_whole(engine, input, trial, false);
        return;
    }
    // Only what a second run reaches too can be a goal: initializers run once in a process.
    bool is_first = progress_reach(engine->progress, engine->coverage, trial->fresh);
    Trimming trimming = {engine, sorted_copy(trial->fresh), trial->is_valid};
    Trial again = run_for_goal(&trimming, input);
    is_first |= progress_reach(engine->progress, engine->coverage, again.fresh);
    free(trimming.goal.items);
    trimming.goal = sorted_copy(again.fresh);
    if (!trimming.goal.count)
        return;

    Buffer trimmed = {0};
    buffer_assign(&trimmed, input);
    input_mutator_shrink(engine->input_mutator, &trimmed, SHRINK_QUICK, test_candidate, &trimming);
    // A last run disarms the goal again, and tells the mutator what the tool says of the result.
    Trial last = run_for_goal(&trimming, buffer_bytes(&trimmed));
    sort_out(&trimming, buffer_bytes(&trimmed), last.fresh);
    if (!last.crashed)
        adopt(engine, buffer_bytes(&trimmed), &last, is_first);
    buffer_free(&trimmed);
    free(trimming.goal.items);
}
