#include "campaign/run/job.h"

#include "base/clock.h"
#include "base/hash.h"
#include "base/key_map.h"
#include "base/log.h"
#include "campaign/findings/evidence.h"
#include "campaign/findings/recorder.h"
#include "campaign/report/function_coverage.h"
#include "campaign/run/corpus_folder.h"
#include "harness/input/input.h"

#include <inttypes.h>
#include <unistd.h>

enum { UNCHECKED_RUNS_LOGGED = 20 };
static const double FLUSH_SECONDS = 30;
static const double PAUSE_POLL_SECONDS = 0.02;

typedef struct {
    JobPlan plan;
    Engine *engine;
    Recorder *recorder;
    Path corpus;
    KeyMap offered; // the hashes of the inputs that it has had, and the verdicts on them
    uint64_t added_read;
    double next_flush;
} Job;

static _Noreturn void exit_with_error(const Job *job, int status, const Error *error) {
    job->plan.control->error = *error;
    job->plan.control->has_failed = true;
    _exit(status);
}

static bool write_coverage(const Job *job, Error *error) {
    const Subject *subject = job->plan.subject;
    json_t *document = document_create();
    field_set_text(document, "target", subject->target->name);
    field_set_text(document, "build", subject->build.version);
    // Inside the change, so that the file ends up with the latest state of the shared blocks.
    int change = shard_begin_change(job->plan.shard);
    json_object_set_new(
        document, "functions",
        function_coverage_measure(engine_coverage(job->engine), &job->plan.shared->progress));
    Path path = shard_coverage_path(job->plan.shard->root.text, subject->target->name,
                                    subject->build.version);
    bool written = document_write(path.text, document, error);
    shard_end_change(change);
    json_decref(document);
    return written;
}

static void flush(Job *job) {
    Error error;
    if (!recorder_flush(job->recorder, &error))
        exit_with_error(job, JOB_CANNOT_WRITE, &error);
    job->next_flush = clock_now() + FLUSH_SECONDS;
}

static _Noreturn void finish(Job *job) {
    Error error;
    flush(job);
    job->plan.shared->unconfirmed += recorder_unconfirmed(job->recorder);
    if (!write_coverage(job, &error))
        exit_with_error(job, JOB_CANNOT_WRITE, &error);
    _exit(0);
}

static void handle_request(Job *job) {
    JobControl *control = job->plan.control;
    control->heartbeat++;
    for (; control->request == JOB_PAUSE; clock_sleep(PAUSE_POLL_SECONDS))
        control->is_paused = true;
    control->is_paused = false;
    if (control->request == JOB_STOP)
        finish(job);
}

// The answer for an input is kept, so that a seed that is also in the corpus runs once.
static OfferResult offer(Job *job, Bytes input, bool only_if_valid) {
    uint64_t hash = hash_bytes(input);
    const uint64_t *before = key_map_find(&job->offered, hash);
    if (before && *before != OFFER_POSTPONED)
        return (OfferResult)*before;
    OfferResult result = engine_offer(job->engine, input, only_if_valid);
    *key_map_at(&job->offered, hash) = result;
    return result;
}

// Returns whether the file is postponed. Another job may have pruned it, which does no harm.
static bool offer_file(Job *job, const char *path, bool only_if_valid, bool may_prune) {
    Buffer input = {0};
    Error error;
    bool is_read = file_read(path, INPUT_SIZE_MAX, &input, &error);
    if (!is_read)
        log_verbose("%s; it is skipped", error.text);
    OfferResult result =
        is_read && input.size ? offer(job, buffer_bytes(&input), only_if_valid) : OFFER_KEPT;
    // A file that the user put there has another name, and stays.
    if (may_prune && result == OFFER_USELESS &&
        text_equal(
            path,
            corpus_folder_path(job->corpus.text, path_extension(path), buffer_bytes(&input)).text))
        job->plan.shared->pruned += unlink(path) == 0;
    buffer_free(&input);
    return result == OFFER_POSTPONED;
}

static void load_corpus(Job *job, const TextList *paths) {
    TextList postponed = {0};
    for (size_t i = 0; i < paths->count; i++) {
        handle_request(job);
        if (offer_file(job, paths->items[i], true, job->plan.prunes))
            text_list_add(&postponed, paths->items[i]);
    }
    for (size_t i = 0; i < postponed.count; i++) {
        handle_request(job);
        offer_file(job, postponed.items[i], false, job->plan.prunes);
    }
    text_list_free(&postponed);
}

static void import_added_input(Job *job) {
    const SharedState *shared = job->plan.shared;
    const char *extension = input_extension(job->plan.subject->target->language, (Bytes){0});
    uint64_t hash = shared->added_inputs[job->added_read % ADDED_INPUTS_MAX];
    if (!hash)
        return; // its job is about to write it
    job->added_read++;
    if (!key_map_find(&job->offered, hash))
        offer_file(job, path_format("%s/%016" PRIx64 "%s", job->corpus.text, hash, extension).text,
                   false, false);
}

static void tick(void *context, bool is_done) {
    Job *job = context;
    if (is_done)
        finish(job);
    handle_request(job);
    // A job that was paused catches up before it mutates, or it would find the same things again.
    for (uint64_t count = job->plan.shared->added_count, tries = count - job->added_read;
         tries > 0 && job->plan.control->request == JOB_RUN;
         tries--, job->plan.control->heartbeat++)
        import_added_input(job);
    if (job->plan.engine.runs_max == UINT64_MAX && clock_now() > job->next_flush)
        flush(job);
}

static void keep(void *context, Bytes input) {
    Job *job = context;
    SharedState *shared = job->plan.shared;
    Error error;
    const char *extension = input_extension(job->plan.subject->target->language, input);
    if (!corpus_folder_add(job->corpus.text, extension, input, &error))
        exit_with_error(job, JOB_CANNOT_WRITE, &error);
    uint64_t hash = hash_bytes(input);
    *key_map_at(&job->offered, hash) = OFFER_KEPT;
    shared->added_inputs[shared->added_count++ % ADDED_INPUTS_MAX] = hash;
}

static bool note_fault(void *context, Bytes input, const RunResult *run_result,
                       const char *origin) {
    Job *job = context;
    SharedState *shared = job->plan.shared;
    Error error;
    // With a helper missing, the campaign would pass over faults in silence.
    if (run_lacks_helper(run_result))
        exit_with_error(job, JOB_CANNOT_OPEN, &run_result->problem);
    if (run_result->problem.text[0] && shared->unchecked_runs++ < UNCHECKED_RUNS_LOGGED)
        log_verbose("a run was not checked: %s", run_result->problem.text);
    RecorderResult result =
        recorder_note(job->recorder, input, run_result, origin, shared->progress.runs, &error);
    if (result == RECORDER_FAILED)
        exit_with_error(job, JOB_CANNOT_WRITE, &error);
    shared->findings += result == RECORDED_NEW_FINDING;
    return result == RECORDED_NEW_FINDING;
}

void job_run(const JobPlan *plan) {
    static Job job;
    job = (Job){.plan = *plan,
                .corpus = shard_corpus_folder(plan->shard->root.text, plan->subject->target->name),
                .added_read = plan->shared->added_count,
                .next_flush = clock_now() + FLUSH_SECONDS};
    Error error;
    if (!folder_make(job.corpus.text, &error))
        exit_with_error(&job, JOB_CANNOT_WRITE, &error);
    TextList stored = {0};
    corpus_folder_list(job.corpus.text, &stored);
    job.recorder = recorder_create(&(RecorderOptions){plan->shard, plan->subject, plan->known_ids,
                                                      plan->engine.runs_max != UINT64_MAX});
    Progress *progress = &plan->shared->progress;
    job.engine = engine_open(plan->subject, &plan->engine,
                             (EngineHost){&job, tick, keep, note_fault}, progress, &error);
    if (!job.engine)
        exit_with_error(&job, JOB_CANNOT_OPEN, &error);

    for (size_t i = 0; i < plan->seeds->count; i++) {
        handle_request(&job);
        offer(&job, buffer_bytes(&plan->seeds->items[i]), false);
    }
    atomic_compare_exchange_strong(&progress->seed_blocks, &(uint64_t){0}, progress->blocks);
    load_corpus(&job, &stored);
    text_list_free(&stored);
    engine_run(job.engine);
}
