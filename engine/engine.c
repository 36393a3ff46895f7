#include "engine/engine_state.h"

#include "base/hash.h"
#include "base/memory.h"
#include "engine/libfuzzer.h"

// A block that only crashing inputs reach is not worth a breakpoint in every run.
enum { CRASH_REARMS_MAX = 3 };
enum { CLAIMS_MAX = 2 };

static void name_mutations(const Engine *engine) {
    const Mutator *mutator = input_mutator_base(engine->input_mutator);
    MutationYield *yields = engine->progress->mutations;
    for (size_t i = 0; i < mutator->mutation_count; i++) {
        TEXT_COPY(yields[i].name, mutator->mutations[i].name);
        yields[i].preserving = mutator->mutations[i].preserving;
    }
    TEXT_COPY(yields[mutator->mutation_count].name,
              engine->options.byte_mutations ? "libfuzzer-bytes" : "settings");
}

Engine *engine_open(const Subject *subject, const EngineOptions *options, EngineHost host,
                    Progress *progress, Error *error) {
    static Engine the_engine; // libFuzzer allows a process only one
    Engine *engine = &the_engine;
    *engine = (Engine){.target = subject->target,
                       .options = *options,
                       .host = host,
                       .progress = progress,
                       .random = {options->seed}};
    if (!(engine->observer = observer_open(subject, true, error)) ||
        !(engine->input_mutator = input_mutator_open(subject, error)))
        return NULL;
    engine->coverage = runner_coverage(observer_runner(engine->observer));
    const Mutator *mutator = input_mutator_base(engine->input_mutator);
    if (mutator->mutation_count + 2 > PROGRESS_MUTATIONS_MAX) {
        fail(error, "%s has too many mutations to count", subject->target->name);
        return NULL;
    }
    engine->schedule = schedule_create(mutator, &subject->target->mix);
    name_mutations(engine);
    return progress_start(progress, engine->coverage, error) ? engine : NULL;
}

Coverage *engine_coverage(const Engine *engine) {
    return engine->coverage;
}

// A crashing input makes a poor parent, so its blocks wait for an input that survives them.
static void rearm_after_crash(Engine *engine, Features fresh) {
    for (size_t i = 0; i < fresh.count; i++)
        if (++*key_map_at(&engine->crash_counts, fresh.items[i]) <= CRASH_REARMS_MAX)
            coverage_rearm(engine->coverage, (Features){&fresh.items[i], 1});
}

static void account_tool_time(Engine *engine) {
    double seconds = runner_tool_seconds(observer_runner(engine->observer));
    engine->progress->tool_microseconds +=
        (uint64_t)(seconds * 1e6) - (uint64_t)(engine->tool_seconds * 1e6);
    engine->tool_seconds = seconds;
}

Trial engine_try(Engine *engine, Bytes input, const char *origin) {
    const RunResult *run_result = observer_run(engine->observer, input, RUN_QUICK);
    const Observation *seen = &run_result->observation;
    Trial trial = {.run_result = run_result,
                   .fresh = coverage_fresh(engine->coverage),
                   .is_valid = seen->input_validity == VALIDITY_VALID,
                   .crashed = verdict_is_crash(seen->tool->verdict)};
    account_tool_time(engine);
    if (trial.crashed) {
        rearm_after_crash(engine, trial.fresh);
        trial.fresh.count = 0;
    }
    if (trial.is_valid && engine->target->language == LANGUAGE_SPIRV &&
        census_add(&engine->census, input))
        progress_add_opcodes(engine->progress, &engine->census);
    // Where a run happens to be when its time is up differs from run to run.
    if (seen->tool->verdict != VERDICT_TIMEOUT)
        FOR_EACH_FAULT (fault, &run_result->faults)
            trial.is_first_sight |=
                !(*key_map_at(&engine->faults_seen, hash_bytes(bytes_of_text(fault->id))))++;
    if (run_result->faults.count || run_result->suppressed.count)
        trial.is_new_finding = engine->host.fault(engine->host.context, input, run_result, origin);
    return trial;
}

bool engine_teach(Engine *engine, Bytes input, const Trial *trial, MutationFeedback feedback) {
    if (engine->options.byte_mutations)
        return false;
    const Observation *seen = &trial->run_result->observation;
    const Outcome *verifier = seen->input_check ? seen->input_check : seen->tool;
    bool complains = !trial->is_valid && !verdict_is_crash(verifier->verdict);
    feedback.valid = trial->is_valid;
    feedback.message = complains ? verifier->message : "";
    feedback.position = complains ? verifier->position : 0;
    return input_mutator_learn(engine->input_mutator, input, feedback) && !trial->crashed;
}

OfferResult engine_offer(Engine *engine, Bytes input, bool only_if_valid) {
    engine->progress->upkeep_runs++;
    Trial trial = engine_try(engine, input, "seed");
    if (only_if_valid && !trial.is_valid && trial.fresh.count) {
        coverage_rearm(engine->coverage, trial.fresh);
        return OFFER_POSTPONED;
    }
    bool is_wanted = engine_teach(engine, input, &trial, (MutationFeedback){0});
    if (!trial.fresh.count && !is_wanted)
        return OFFER_USELESS;
    engine_keep_whole(engine, input, &trial, is_wanted);
    return OFFER_KEPT;
}

// Trimming arms a block again, and one that is reached only now and then stays armed. Without a
// limit each later hit would add a parent, until that one family had all of the job's time.
static bool claims_something(Engine *engine, Features fresh) {
    bool is_news = false;
    for (size_t i = 0; i < fresh.count; i++)
        is_news |= ++*key_map_at(&engine->claim_counts, fresh.items[i]) <= CLAIMS_MAX;
    return is_news;
}

static void follow_leads(Engine *engine) {
    for (size_t i = 0; i < engine->leads.count; i++) {
        engine->progress->upkeep_runs++;
        Bytes lead = buffer_bytes(&engine->leads.items[i]);
        Trial trial = engine_try(engine, lead, "trimming");
        if (claims_something(engine, trial.fresh))
            engine_keep_trimmed(engine, lead, &trial);
    }
    buffer_list_free(&engine->leads);
}

static void count_mutant(Engine *engine, const Trial *trial) {
    Progress *progress = engine->progress;
    MutationYield *yield = &progress->mutations[engine->current.mutation];
    engine->mutant_runs++;
    progress->runs++;
    progress->valid_runs += trial->is_valid;
    progress->gated_runs += trial->run_result->observation.tool->verdict == VERDICT_GATED;
    progress->crashes += trial->crashed;
    yield->tries++;
    yield->valid += trial->is_valid;
    yield->new_coverage += trial->fresh.count > 0;
    yield->findings += trial->is_new_finding;
}

static void run_mutant(Engine *engine, Bytes mutant) {
    CurrentMutant *current = &engine->current;
    Trial trial = engine_try(engine, mutant, engine->progress->mutations[current->mutation].name);
    if (!claims_something(engine, trial.fresh))
        trial.fresh.count = 0;
    current->is_valid = trial.is_valid;
    current->crashed = trial.crashed;
    count_mutant(engine, &trial);

    bool has_feedback = !engine->options.no_feedback;
    bool is_ours = current->mutation < input_mutator_base(engine->input_mutator)->mutation_count;
    unsigned new_blocks = has_feedback ? (unsigned)trial.fresh.count : 0;
    MutationFeedback feedback = {.is_mutant = is_ours, .new_blocks = new_blocks};
    bool is_wanted = engine_teach(engine, mutant, &trial, feedback) && has_feedback;
    if (is_ours)
        schedule_record(engine->schedule, current->mutation,
                        &(MutationResult){.applied = true,
                                          .new_blocks = new_blocks,
                                          .kept = new_blocks || is_wanted,
                                          .new_finding = trial.is_first_sight,
                                          .crashed = trial.crashed});
    if (!has_feedback)
        progress_reach(engine->progress, engine->coverage, trial.fresh);
    else if (is_wanted || (new_blocks && engine->options.byte_mutations))
        engine_keep_whole(engine, mutant, &trial, is_wanted);
    else if (new_blocks)
        engine_keep_trimmed(engine, mutant, &trial);
    follow_leads(engine);
}

static void run_batch(Engine *engine) {
    const Batch *batch = &engine->batch;
    Bytes mutants[BATCH_MAX];
    for (size_t i = 0; i < batch->count; i++)
        mutants[i] = buffer_bytes(&batch->mutants[i]);
    if (batch->count > 1)
        observer_run_batch(engine->observer, mutants, batch->count);
    for (size_t i = 0; i < batch->count; i++) {
        engine->current.mutation = batch->mutations[i];
        run_mutant(engine, mutants[i]);
    }
}

static Bytes next_input(void *context, Bytes parent, Bytes donor) {
    Engine *engine = context;
    engine->host.tick(engine->host.context, engine->progress->runs >= engine->options.runs_max);
    Bytes newcomer = corpus_introduce(&engine->parents);
    engine->is_introducing = newcomer.size > 0;
    if (engine->is_introducing)
        return newcomer;
    if (!engine_mutate(engine, parent, donor))
        return (Bytes){0};
    return buffer_bytes(&engine->batch.mutants[engine->batch.count - 1]);
}

static bool run_input(void *context, Bytes input) {
    (void)input; // the last of the batch
    Engine *engine = context;
    if (!engine->is_introducing)
        run_batch(engine);
    return engine->is_introducing;
}

void engine_run(Engine *engine) {
    libfuzzer_loop((FuzzHooks){engine, next_input, run_input},
                   (uint32_t)random_next(&engine->random), INPUT_SIZE_MAX);
}
