// Runs one input, and passes on what came of it: to the feedback, the host and the mutator.
#include "base/hash.h"
#include "engine/engine_state.h"

// A block that only crashing inputs reach is not worth a breakpoint in every run.
enum { CRASH_REARMS_MAX = 3 };

// A crashing input makes a poor parent, so its features wait for an input that does not crash.
static void rearm_after_crash(Engine *engine, Features fresh) {
    for (size_t i = 0; i < fresh.count; i++)
        if (++*key_map_at(&engine->crash_counts, feature_id(fresh.items[i])) <= CRASH_REARMS_MAX)
            feedback_arm(&engine->feedback, (Features){&fresh.items[i], 1});
}

// Returns the tool's seconds since the last call.
static double account_tool_time(Engine *engine) {
    double before = engine->tool_seconds;
    engine->tool_seconds = runner_tool_seconds(observer_runner(engine->observer));
    engine->progress->tool_microseconds +=
        (uint64_t)(engine->tool_seconds * 1e6) - (uint64_t)(before * 1e6);
    return engine->tool_seconds - before;
}

void engine_prepare_batch(Engine *engine) {
    Batch *batch = &engine->batch;
    Bytes mutants[BATCH_MAX];
    for (size_t i = 0; i < batch->count; i++)
        mutants[i] = buffer_bytes(&batch->mutants[i]);
    observer_run_batch(engine->observer, mutants, batch->count);
    batch->seconds_each = account_tool_time(engine) / (double)batch->count;
}

Execution engine_execute(Engine *engine, Bytes input, const char *origin) {
    const RunResult *run_result = observer_run(engine->observer, input, RUN_QUICK);
    aiming_note_run(engine->aiming);
    const Observation *seen = &run_result->observation;
    double seconds = account_tool_time(engine); // none if its batch has answered
    Execution execution = {.run_result = run_result,
                           .fresh = feedback_collect(&engine->feedback, run_result),
                           .seconds = seconds > 0 ? seconds : engine->batch.seconds_each,
                           .is_valid = seen->input_validity == VALIDITY_VALID,
                           .crashed = verdict_is_crash(seen->tool->verdict)};
    if (execution.crashed) {
        rearm_after_crash(engine, execution.fresh);
        execution.fresh.count = 0;
    }
    if (execution.is_valid && engine->target->language == LANGUAGE_SPIRV &&
        opcode_set_add(&engine->opcodes, input))
        progress_add_opcodes(engine->progress, &engine->opcodes);
    comparison_counts_add(&engine->progress->comparisons, &run_result->comparison);
    // Where a run happens to be when its time is up differs from run to run.
    if (seen->tool->verdict != VERDICT_TIMEOUT)
        FOR_EACH_FAULT (fault, &run_result->faults)
            execution.has_new_fault |=
                !(*key_map_at(&engine->faults_seen, hash_bytes(bytes_of_text(fault->id))))++;
    if (run_result->faults.count || run_result->suppressed.count || run_result->problem.text[0])
        execution.is_new_finding =
            engine->host.fault(engine->host.context, input, run_result, origin);
    return execution;
}

void engine_execute_loader(Engine *engine, Bytes input, const char *origin) {
    Settings settings;
    Buffer bare = {0}, loaded = {0};
    settings_extract(engine->target->language, input, &settings, &bare);
    TEXT_COPY(settings.flags, engine->target->loading_flags);
    if (settings_embed(engine->target->language, buffer_bytes(&bare), &settings, &loaded)) {
        engine->progress->upkeep_runs++;
        // Its features wait for a valid input, which can be a parent.
        feedback_arm(&engine->feedback,
                     engine_execute(engine, buffer_bytes(&loaded), origin).fresh);
    }
    buffer_free(&bare);
    buffer_free(&loaded);
}

bool engine_inform_mutator(Engine *engine, Bytes input, const Execution *execution,
                           MutationFeedback feedback) {
    if (engine->options.byte_mutations)
        return false;
    const Observation *seen = &execution->run_result->observation;
    const Outcome *verifier = seen->input_check ? seen->input_check : seen->tool;
    bool is_refused = !execution->is_valid && !verdict_is_crash(verifier->verdict);
    feedback.valid = execution->is_valid;
    feedback.is_accepted = seen->tool->verdict == VERDICT_ACCEPTED;
    feedback.message = is_refused ? verifier->message : "";
    feedback.position = is_refused ? verifier->position : 0;
    return input_mutator_learn(engine->input_mutator, input, feedback) && !execution->crashed;
}
