#include "campaign/findings/recorder.h"

#include "base/clock.h"
#include "base/hash.h"
#include "base/key_map.h"
#include "base/log.h"
#include "base/memory.h"
#include "campaign/findings/evidence.h"
#include "campaign/findings/own_build.h"
#include "campaign/findings/store.h"
#include "campaign/findings/suppressed.h"
#include "campaign/tool_cache.h"

// Confirming a hang takes seconds, so it gets a share of the time, or one go in so many runs.
static const double SLOW_SHARE = 0.1;
enum { RUNS_PER_SLOW_CHECK = 50000 };

// All the quick runs that gave one id, and one answer of the baseline. A fresh process may give
// them others.
typedef struct {
    char finding_id[FAULT_ID_SIZE]; // "" until it is confirmed
    uint64_t hits;
    uint64_t unsaved_hits;
    uint64_t next_check; // while unconfirmed, in hits
    unsigned best_rank;
    size_t best_size;
    Buffer better; // an input that beats the stored one, and has yet to be confirmed
} FaultHits;

struct Recorder {
    RecorderOptions options;
    ToolCache tools;
    SuppressionCounter suppressed;
    KeyMap positions; // from the id's hash to the position in `faults`, plus one
    FaultHits *faults;
    size_t count;
    size_t capacity;
    double start;
    double slow_seconds;
    uint64_t slow_checks;
    uint64_t unconfirmed;
};

// Where a finding came from; for new ones only.
typedef struct {
    const char *origin;
    uint64_t runs;
} Provenance;

Recorder *recorder_create(const RecorderOptions *options) {
    Recorder *recorder = memory_zeroed(1, sizeof *recorder);
    recorder->options = *options;
    recorder->suppressed = (SuppressionCounter){
        .shard = options->shard, .subject = options->subject, .tools = &recorder->tools};
    recorder->start = clock_now();
    return recorder;
}

static FaultHits *hits_of(Recorder *recorder, const Fault *fault) {
    uint64_t *position =
        key_map_at(&recorder->positions, hash_bytes(bytes_of_text(fault->id)) + fault->on_baseline);
    if (!*position) {
        ARRAY_PUSH(recorder->faults, recorder->count, recorder->capacity, (FaultHits){0});
        *position = recorder->count;
    }
    return &recorder->faults[*position - 1];
}

static const RunResult *run_in_fresh_process(Recorder *recorder, Bytes input, Error *error) {
    Observer *observer = tool_cache_observer(&recorder->tools, recorder->options.subject, error);
    return observer ? observer_run(observer, input, RUN_FULL) : NULL;
}

static bool is_better(unsigned rank, size_t size, unsigned other_rank, size_t other_size) {
    return rank != other_rank ? rank < other_rank : size < other_size;
}

static Path folder_of(const Recorder *recorder, const char *id) {
    return path_join(shard_findings_folder(recorder->options.shard->root.text).text, id);
}

// What the stored input shows on this build and this baseline, which may both be new to it.
typedef struct {
    uint64_t input_hash;
    bool is_stale; // it no longer shows the fault
    Answer on_baseline;
} Replay;

static Replay replay_stored(Recorder *recorder, const char *folder) {
    Finding stored;
    Error error;
    Replay replay = {0};
    const RunResult *result =
        finding_read_if_stored(folder, &stored) && !finding_is_hang(&stored)
            ? run_in_fresh_process(recorder, buffer_bytes(&stored.input), &error)
            : NULL;
    if (result && !result->problem.text[0]) {
        const Fault *fault = fault_list_find(&result->faults, stored.id);
        replay = (Replay){hash_bytes(buffer_bytes(&stored.input)), !fault,
                          fault ? fault->on_baseline : ANSWER_NONE};
    }
    finding_free(&stored);
    return replay;
}

// An input that the baseline handles beats any that it does not.
static bool replaces(const Finding *fresh, const Finding *stored, Replay replay) {
    // Another job may have stored an input since the replay.
    bool is_replayed = replay.input_hash == hash_bytes(buffer_bytes(&stored->input));
    Answer before = is_replayed ? replay.on_baseline : stored->on_baseline;
    if (is_replayed && replay.is_stale)
        return true;
    if (finding_is_regression(fresh) ? !is_replayed || before != ANSWER_NO
                                     : fresh->on_baseline && before == ANSWER_NO)
        return finding_is_regression(fresh);
    return is_better((unsigned)fresh->rank, fresh->input.size, (unsigned)stored->rank,
                     stored->input.size);
}

// An older build neither replaces the evidence of a newer one, nor undoes its fix. Returns whether
// the finding has become a regression.
static bool update_stored(Finding *stored, const Finding *fresh, Replay replay) {
    bool is_fixed = stored->status == STATUS_FIXED, was_regression = finding_is_regression(stored);
    if (release_is_older(fresh->build, is_fixed ? stored->fixed_in : stored->build))
        return false;
    if (is_fixed || replaces(fresh, stored, replay))
        finding_copy_evidence(stored, fresh);
    bool has_regressed = finding_is_regression(stored) && !was_regression;
    if (is_fixed || has_regressed)
        finding_set_status(stored, fresh->status);
    return has_regressed;
}

static RecorderResult store(Recorder *recorder, const RunResult *run_result, const Fault *fault,
                            Provenance provenance, uint64_t hits, Error *error) {
    Finding fresh = finding_create(), stored;
    evidence_take(&fresh, recorder->options.subject, run_result, fault);
    bool is_known = fresh.on_baseline ? !finding_is_regression(&fresh)
                                      : text_list_contains(recorder->options.known_ids, fresh.id);
    finding_start_history(&fresh, is_known ? STATUS_KNOWN : STATUS_NEW, provenance.origin,
                          provenance.runs);
    Path folder = folder_of(recorder, fresh.id);
    Replay replay = replay_stored(recorder, folder.text);

    int change = shard_begin_change(recorder->options.shard);
    bool is_stored = finding_read_if_stored(folder.text, &stored);
    bool is_new =
        is_stored ? update_stored(&stored, &fresh, replay) : fresh.on_baseline != ANSWER_YES;
    Finding *result = is_stored ? &stored : &fresh;
    finding_add_hits(result, recorder->options.shard->id, hits);
    bool saved = finding_write(folder.text, result, error);
    shard_end_change(change);

    finding_free(&fresh);
    finding_free(&stored);
    return !saved ? RECORDER_FAILED : is_new ? RECORDED_NEW_FINDING : RECORDED_NOTHING;
}

static bool can_afford_slow_check(const Recorder *recorder, uint64_t runs) {
    if (recorder->options.ignores_clock)
        return recorder->slow_checks <= runs / RUNS_PER_SLOW_CHECK;
    return recorder->slow_seconds <= (clock_now() - recorder->start) * SLOW_SHARE;
}

// A fresh process may give a fault another id than a reused worker did.
static const Fault *counterpart(const Fault *quick, const FaultList *all_quick,
                                const FaultList *fresh) {
    const Fault *same = fault_list_find(fresh, quick->id);
    FOR_EACH_FAULT (fault, fresh)
        if (!same && !fault_list_find(all_quick, fault->id))
            return fault;
    return same;
}

static RecorderResult confirm(Recorder *recorder, Bytes input, const RunResult *quick_run,
                              const Fault *quick, Provenance provenance, Error *error) {
    FaultHits *seen = hits_of(recorder, quick);
    double start = clock_now();
    const RunResult *run_result = run_in_fresh_process(recorder, input, error);
    if (!run_result)
        return RECORDER_FAILED;
    recorder->slow_seconds += evidence_is_slow(quick_run) ? clock_now() - start : 0;
    recorder->slow_checks += run_result->observation.tool->verdict == VERDICT_TIMEOUT;
    seen->unsaved_hits = 0;
    const Fault *fault = counterpart(quick, &quick_run->faults, &run_result->faults);
    if ((!fault || recorder->options.subject->baseline) && run_lacks_helper(run_result)) {
        *error = run_result->problem;
        return RECORDER_FAILED;
    }
    if (!fault) {
        log_verbose("a fresh process did not show this: %s", quick->title);
        recorder->unconfirmed++;
        seen->next_check = seen->hits * 2;
        return RECORDED_NOTHING;
    }
    // The next input that seems to be a regression may be one.
    if (quick->on_baseline == ANSWER_NO && fault->on_baseline != ANSWER_NO)
        seen->next_check = seen->hits * 2;
    else
        TEXT_COPY(seen->finding_id, fault->id);
    seen->best_rank = fault->rank;
    seen->best_size = input.size;
    return store(recorder, run_result, fault, provenance, 1, error);
}

static RecorderResult note_fault(Recorder *recorder, Bytes input, const RunResult *run_result,
                                 const Fault *fault, Provenance provenance, Error *error) {
    FaultHits *seen = hits_of(recorder, fault);
    seen->hits++;
    seen->unsaved_hits++;
    if (!seen->finding_id[0]) {
        if (seen->hits < seen->next_check ||
            (evidence_is_slow(run_result) && !can_afford_slow_check(recorder, provenance.runs)))
            return RECORDED_NOTHING;
        return confirm(recorder, input, run_result, fault, provenance, error);
    }
    if (!evidence_is_slow(run_result) &&
        is_better(fault->rank, input.size, seen->best_rank, seen->best_size)) {
        seen->best_rank = fault->rank;
        seen->best_size = input.size;
        buffer_assign(&seen->better, input);
    }
    return RECORDED_NOTHING;
}

RecorderResult recorder_note(Recorder *recorder, Bytes input, const RunResult *run_result,
                             const char *origin, uint64_t runs, Error *error) {
    suppression_counter_note(&recorder->suppressed, run_result, origin, runs);
    RecorderResult overall = RECORDED_NOTHING;
    FOR_EACH_FAULT (fault, &run_result->faults) {
        RecorderResult result =
            note_fault(recorder, input, run_result, fault, (Provenance){origin, runs}, error);
        if (result == RECORDER_FAILED)
            return result;
        if (result == RECORDED_NEW_FINDING)
            overall = result;
    }
    return overall;
}

static bool save_hits(Recorder *recorder, const FaultHits *seen, Error *error) {
    int change = shard_begin_change(recorder->options.shard);
    Path folder = folder_of(recorder, seen->finding_id);
    Finding stored;
    bool saved = true; // a finding that the user has deleted meanwhile stays deleted
    if (finding_read_if_stored(folder.text, &stored)) {
        finding_add_hits(&stored, recorder->options.shard->id, seen->unsaved_hits);
        saved = finding_write(folder.text, &stored, error);
    }
    shard_end_change(change);
    finding_free(&stored);
    return saved;
}

static bool flush_hits(Recorder *recorder, FaultHits *seen, Error *error) {
    const RunResult *run_result =
        seen->better.size ? run_in_fresh_process(recorder, buffer_bytes(&seen->better), error)
                          : NULL;
    const Fault *fault = run_result ? fault_list_find(&run_result->faults, seen->finding_id) : NULL;
    bool saved = fault ? store(recorder, run_result, fault, (Provenance){"", 0}, seen->unsaved_hits,
                               error) != RECORDER_FAILED
                       : save_hits(recorder, seen, error);
    seen->unsaved_hits = 0;
    buffer_free(&seen->better);
    return saved;
}

bool recorder_flush(Recorder *recorder, Error *error) {
    for (size_t i = 0; i < recorder->count; i++) {
        FaultHits *seen = &recorder->faults[i];
        if (seen->finding_id[0] && seen->unsaved_hits && !flush_hits(recorder, seen, error))
            return false;
    }
    return suppression_counter_flush(&recorder->suppressed, error);
}

uint64_t recorder_unconfirmed(const Recorder *recorder) {
    return recorder->unconfirmed;
}
