// Adds inputs to the corpus. One-shot feedback never prefers a smaller input by itself, so an input
// is trimmed, by arming its features again for each candidate.
#include "engine/engine_state.h"
#include "engine/feedback/rarity.h"

enum {
    // Trimming may take these runs, and then one for every so many mutants.
    TRIM_RUNS_AT_START = 200,
    MUTANTS_PER_TRIM_RUN = 8,
    // Of those, new inputs leave this many to the entries that have been picked as parents.
    TRIM_RUNS_FOR_PARENTS = 100,
    PENDING_MAX = 32,
    // The inputs that are kept for a goal alone have a limit too, since there may be thousands.
    ARRIVALS_AT_START = 32,
    MUTANTS_PER_ARRIVAL = 100,
    ARRIVALS_PER_TRIM = 4,
};

static const double promise_worth_trimming = 2;

typedef struct {
    Engine *engine;
    FeatureList required; // of every candidate; sorted
    bool must_be_valid;
    bool may_be_doubtful; // else faults of the entry's mutants would rank down, or be suppressed
} Trimming;

// A mutant that shows a watched feature would drop out of its batch.
static bool watches_features(const Engine *engine) {
    return !engine->target->runs_batches && !engine->options.no_feedback;
}

static bool has_trim_runs(const Engine *engine, uint64_t wanted) {
    return engine->trim_runs + wanted <=
           TRIM_RUNS_AT_START + engine->mutant_runs / MUTANTS_PER_TRIM_RUN;
}

static CorpusEntry *add_entry(Engine *engine, Bytes input, const Execution *execution,
                              Features features, bool is_saved) {
    CorpusEntry *entry =
        corpus_add(&engine->corpus, input, execution->is_valid, features, execution->seconds);
    aiming_note_entry(engine->aiming, entry);
    if (watches_features(engine))
        rarity_watch(&engine->feedback, &entry->features);
    engine_inform_mutator(engine, input, execution, (MutationFeedback){.kept = true});
    if (is_saved)
        engine->host.keep(engine->host.context, input);
    return entry;
}

void engine_keep_whole(Engine *engine, Bytes input, const Execution *execution, bool is_wanted) {
    bool is_first = feedback_record(&engine->feedback, execution->fresh);
    add_entry(engine, input, execution, execution->fresh, is_first || is_wanted);
}

// A required feature that the run misses must not stay armed. One that shows only now and then
// would add a parent each time, until that one family had all of the job's time. After a crash,
// though, the features wait for another input.
static Execution run_armed(Trimming *trimming, Bytes input) {
    Engine *engine = trimming->engine;
    Features required = feature_list_view(&trimming->required);
    engine->trim_runs++;
    engine->progress->upkeep_runs++;
    feedback_arm(&engine->feedback, required);
    Execution execution = engine_execute(engine, input, "trimming");
    if (!execution.crashed)
        feedback_disarm(&engine->feedback, required);
    return execution;
}

// Returns how many of the features are required. The others are left for a later run of the input.
static size_t defer_other_features(Trimming *trimming, Bytes input, Features fresh) {
    Engine *engine = trimming->engine;
    size_t required = 0;
    for (size_t i = 0; i < fresh.count; i++) {
        if (feature_list_contains(&trimming->required, fresh.items[i]))
            required++;
        else
            feedback_arm(&engine->feedback, (Features){&fresh.items[i], 1});
    }
    if (required < fresh.count && engine->pending.count < PENDING_MAX)
        buffer_list_add(&engine->pending, input);
    return required;
}

static bool is_doubtful(const Execution *execution) {
    return *execution->run_result->observation.tool->doubt != '\0';
}

static ShrinkAnswer test_candidate(void *context, Bytes candidate) {
    Trimming *trimming = context;
    if (!candidate.size)
        return SHRINK_REJECT;
    Execution execution = run_armed(trimming, candidate);
    bool has_all =
        defer_other_features(trimming, candidate, execution.fresh) == trimming->required.count;
    bool is_as_sound = (execution.is_valid || !trimming->must_be_valid) &&
                       (!is_doubtful(&execution) || trimming->may_be_doubtful);
    return has_all && is_as_sound ? SHRINK_ACCEPT : SHRINK_REJECT;
}

// False if the result crashed, and so was not added.
static bool trim_and_add(Trimming *trimming, Bytes input, bool is_saved) {
    Engine *engine = trimming->engine;
    Buffer trimmed = {0};
    buffer_assign(&trimmed, input);
    input_mutator_shrink(engine->input_mutator, &trimmed, SHRINK_QUICK, test_candidate, trimming);
    // The entry and the mutator need a run of the result itself.
    Execution last = run_armed(trimming, buffer_bytes(&trimmed));
    defer_other_features(trimming, buffer_bytes(&trimmed), last.fresh);
    if (!last.crashed)
        add_entry(engine, buffer_bytes(&trimmed), &last, feature_list_view(&trimming->required),
                  is_saved)
            ->is_trimmed = true;
    buffer_free(&trimmed);
    return !last.crashed;
}

void engine_keep_trimmed(Engine *engine, Bytes input, const Execution *execution) {
    if (!has_trim_runs(engine, TRIM_RUNS_FOR_PARENTS)) {
        engine_keep_whole(engine, input, execution, false);
        return;
    }
    // Only what a second run shows too can be required: initializers run once in a process.
    bool is_first = feedback_record(&engine->feedback, execution->fresh);
    Trimming trimming = {engine, feature_list_sorted_copy(execution->fresh), execution->is_valid,
                         is_doubtful(execution)};
    Execution again = run_armed(&trimming, input);
    is_first |= feedback_record(&engine->feedback, again.fresh);
    feature_list_free(&trimming.required);
    trimming.required = feature_list_sorted_copy(again.fresh);
    if (trimming.required.count)
        trim_and_add(&trimming, input, is_first);
    feature_list_free(&trimming.required);
}

// The entry itself stays, and so does its file, since only it has the common features.
void engine_trim_parent(Engine *engine, CorpusEntry *entry) {
    if (!entry || entry->is_trimmed || entry->promise < promise_worth_trimming ||
        !watches_features(engine) || !has_trim_runs(engine, 1))
        return;
    entry->is_trimmed = true;
    Bytes input = buffer_bytes(&entry->input);
    Trimming trimming = {.engine = engine,
                         .required = rarity_promising(&engine->feedback, &entry->features)};
    Execution again = run_armed(&trimming, input);
    trimming.must_be_valid = again.is_valid;
    trimming.may_be_doubtful = is_doubtful(&again);
    size_t shown = defer_other_features(&trimming, input, again.fresh);
    entry->has_trimmed_copy =
        shown > 0 && shown == trimming.required.count && trim_and_add(&trimming, input, false);
    if (!entry->has_trimmed_copy)
        rarity_watch(&engine->feedback, &trimming.required);
    feature_list_free(&trimming.required);
    engine_keep_pending(engine);
}

// In a trimmed input a mutation is likely to hit what matters. A whole one still shows the effects.
void engine_keep_arrival(Engine *engine, Bytes input, Arrival arrival) {
    if (!arrival.is_wanted ||
        engine->arrivals_kept > ARRIVALS_AT_START + engine->mutant_runs / MUTANTS_PER_ARRIVAL)
        return;
    Trimming trimming = {engine, .required = {&arrival.feature, 1, 0}};
    Execution again = run_armed(&trimming, input);
    trimming.must_be_valid = again.is_valid;
    trimming.may_be_doubtful = is_doubtful(&again);
    if (!defer_other_features(&trimming, input, again.fresh))
        return;
    if (engine->arrivals_kept++ % ARRIVALS_PER_TRIM)
        add_entry(engine, input, &again, feature_list_view(&trimming.required), false);
    else
        trim_and_add(&trimming, input, false);
}

void engine_keep_pending(Engine *engine) {
    for (size_t i = 0; i < engine->pending.count; i++) {
        engine->progress->upkeep_runs++;
        Bytes input = buffer_bytes(&engine->pending.items[i]);
        Execution execution = engine_execute(engine, input, "trimming");
        if (execution.fresh.count)
            engine_keep_trimmed(engine, input, &execution);
    }
    buffer_list_free(&engine->pending);
}
