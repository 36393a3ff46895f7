#include "engine/engine_state.h"

#include "base/memory.h"

#include <stdlib.h>

// Mutants grow by a few kilobytes at a time, so this is ample room above the largest seed.
enum { GROWTH_MAX = 1 << 20 };

static void name_mutations(const Engine *engine) {
    const Mutator *mutator = input_mutator_base(engine->input_mutator);
    MutationYield *yields = engine->progress->mutations;
    for (size_t i = 0; i < mutator->mutation_count; i++) {
        TEXT_COPY(yields[i].name, mutator->mutations[i].name);
        yields[i].preserving = mutator->mutations[i].preserving;
    }
    TEXT_COPY(yields[mutator->mutation_count].name,
              engine->options.byte_mutations ? "libfuzzer-bytes" : "settings");
    TEXT_COPY(yields[mutator->mutation_count + OWN_MUTATION_BOUNDARY].name, "boundary-value");
}

static bool prepare(Engine *engine, const Subject *subject, Error *error) {
    if (!(engine->observer = observer_open(subject, true, error)) ||
        !(engine->input_mutator = input_mutator_open(subject, error)))
        return false;
    engine->feedback =
        (Feedback){.sources = engine->options.sources ? engine->options.sources : FEEDBACK_SOURCES,
                   .coverage = runner_coverage(observer_runner(engine->observer)),
                   .progress = engine->progress};
    const ComparisonMap *comparisons = coverage_comparisons(engine_coverage(engine));
    if (comparisons && !engine->options.no_feedback)
        input_mutator_use_comparisons(engine->input_mutator, comparisons);
    const Mutator *mutator = input_mutator_base(engine->input_mutator);
    if (mutator->mutation_count + OWN_MUTATION_COUNT >= PROGRESS_MUTATIONS_MAX)
        return fail(error, "%s has too many mutations to count", subject->target->name);
    engine->schedule = schedule_create(mutator, &subject->target->mix);
    engine->aiming = aiming_create(engine->options.aim, engine_coverage(engine));
    name_mutations(engine);
    if (!engine->options.no_feedback)
        input_mutator_follow(engine->input_mutator,
                             (ReachedBlocks){engine->progress->reached,
                                             coverage_block_count(engine_coverage(engine))});
    return progress_start(engine->progress, engine_coverage(engine), error);
}

Engine *engine_open(const Subject *subject, const EngineOptions *options, EngineHost host,
                    Progress *progress, Error *error) {
    Engine *engine = memory_zeroed(1, sizeof *engine);
    *engine = (Engine){.target = subject->target,
                       .options = *options,
                       .host = host,
                       .progress = progress,
                       .random = {options->seed}};
    if (prepare(engine, subject, error))
        return engine;
    engine_close(engine);
    return NULL;
}

void engine_close(Engine *engine) {
    aiming_destroy(engine->aiming);
    schedule_destroy(engine->schedule);
    input_mutator_close(engine->input_mutator);
    feedback_free(&engine->feedback);
    observer_close(engine->observer);
    corpus_free(&engine->corpus);
    buffer_free(&engine->current.bytes);
    buffer_free(&engine->current.parent);
    buffer_free(&engine->current.draft);
    for (size_t i = 0; i < BATCH_MAX; i++)
        buffer_free(&engine->batch.mutants[i]);
    key_map_free(&engine->faults_seen);
    key_map_free(&engine->crash_counts);
    free(engine);
}

Coverage *engine_coverage(const Engine *engine) {
    return engine->feedback.coverage;
}

const Corpus *engine_corpus(const Engine *engine) {
    return &engine->corpus;
}

static Arrival arrival_of(const Engine *engine, const CorpusEntry *parent,
                          const Execution *execution) {
    return execution->crashed || engine->options.no_feedback
               ? (Arrival){0}
               : aiming_arrival(engine->aiming, parent, execution->is_valid);
}

OfferResult engine_offer(Engine *engine, Bytes input, bool only_if_valid) {
    engine->progress->upkeep_runs++;
    Execution execution = engine_execute(engine, input, "seed");
    if (only_if_valid && !execution.is_valid && execution.fresh.count) {
        feedback_arm(&engine->feedback, execution.fresh);
        return OFFER_POSTPONED;
    }
    bool is_wanted = engine_inform_mutator(engine, input, &execution, (MutationFeedback){0});
    Arrival arrival = arrival_of(engine, NULL, &execution);
    if (execution.fresh.count || is_wanted)
        engine_keep_whole(engine, input, &execution, is_wanted);
    else if (!arrival.is_wanted)
        return OFFER_USELESS;
    engine_keep_arrival(engine, input, arrival);
    return OFFER_KEPT;
}

static void count_mutant(Engine *engine, size_t mutation, const Execution *execution) {
    Progress *progress = engine->progress;
    MutationYield *yield = &progress->mutations[mutation];
    engine->mutant_runs++;
    progress->runs++;
    progress->valid_runs += execution->is_valid;
    progress->gated_runs += execution->run_result->observation.tool->verdict == VERDICT_GATED;
    progress->crashes += execution->crashed;
    yield->tries++;
    yield->valid += execution->is_valid;
    yield->new_coverage += execution->fresh.count > 0;
    yield->findings += execution->is_new_finding;
}

static void run_mutant(Engine *engine, Bytes mutant, MutantOrigin origin) {
    engine->feedback.parent = origin.entry ? &origin.entry->features : NULL;
    Execution execution =
        engine_execute(engine, mutant, engine->progress->mutations[origin.mutation].name);
    engine->feedback.parent = NULL;
    engine->current.is_valid = execution.is_valid;
    engine->current.crashed = execution.crashed;
    count_mutant(engine, origin.mutation, &execution);
    bool is_gated = execution.run_result->observation.tool->verdict == VERDICT_GATED;

    Arrival arrival = arrival_of(engine, origin.entry, &execution);
    bool has_feedback = !engine->options.no_feedback;
    bool is_ours = origin.mutation < input_mutator_base(engine->input_mutator)->mutation_count;
    unsigned fresh_count = has_feedback ? (unsigned)execution.fresh.count : 0;
    MutationFeedback feedback = {.is_mutant = is_ours, .new_blocks = fresh_count};
    bool is_wanted = engine_inform_mutator(engine, mutant, &execution, feedback) && has_feedback;
    if (is_ours)
        schedule_record(engine->schedule, origin.mutation,
                        &(MutationResult){.applied = true,
                                          .new_blocks = fresh_count,
                                          .kept = fresh_count || is_wanted || arrival.has_arrived,
                                          .new_finding = execution.has_new_fault,
                                          .crashed = execution.crashed});
    size_t entries_before = engine->corpus.count;
    if (!has_feedback)
        feedback_record(&engine->feedback, execution.fresh);
    else if (is_wanted || (fresh_count && engine->options.byte_mutations))
        engine_keep_whole(engine, mutant, &execution, is_wanted);
    else if (fresh_count)
        engine_keep_trimmed(engine, mutant, &execution);
    if (engine->corpus.count == entries_before)
        engine_keep_arrival(engine, mutant, arrival);
    if (origin.entry &&
        !(is_ours &&
          input_mutator_base(engine->input_mutator)->mutations[origin.mutation].ignores_input)) {
        origin.entry->yield.mutants++;
        origin.entry->yield.kept += engine->corpus.count > entries_before;
    }
    engine_keep_pending(engine);
    if (is_gated && engine->target->loading_flags)
        engine_execute_loader(engine, mutant, engine->progress->mutations[origin.mutation].name);
}

static Bytes next_input(void *context, Bytes offered, Bytes donor) {
    Engine *engine = context;
    engine->host.tick(engine->host.context, engine->progress->runs >= engine->options.runs_max);
    engine->is_exporting = engine->exported_count < engine->corpus.count;
    if (engine->is_exporting)
        return buffer_bytes(&engine->corpus.entries[engine->exported_count++]->input);
    if (!engine_mutate(engine, offered, donor))
        return (Bytes){0};
    return buffer_bytes(&engine->batch.mutants[engine->batch.count - 1]);
}

static bool run_input(void *context, Bytes input) {
    (void)input; // the last of the batch
    Engine *engine = context;
    if (engine->is_exporting)
        return true;
    const Batch *batch = &engine->batch;
    if (batch->count > 1)
        engine_prepare_batch(engine);
    for (size_t i = 0; i < batch->count; i++)
        run_mutant(engine, buffer_bytes(&batch->mutants[i]), batch->origins[i]);
    engine_trim_parent(engine, engine->current.stack_entry);
    return false;
}

FuzzHooks engine_hooks(Engine *engine) {
    return (FuzzHooks){engine, next_input, run_input};
}

void engine_run(Engine *engine) {
    size_t max_size = engine->corpus.largest_size + GROWTH_MAX;
    libfuzzer_loop(engine_hooks(engine), (uint32_t)random_next(&engine->random),
                   max_size < INPUT_SIZE_MAX ? max_size : INPUT_SIZE_MAX);
}
