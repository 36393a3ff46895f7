#include "campaign/findings/triage.h"

#include "base/clock.h"
#include "base/log.h"
#include "campaign/findings/finalize.h"
#include "campaign/findings/finding.h"
#include "campaign/interrupt.h"
#include "campaign/parallel.h"

#include <math.h>

enum {
    REPLAYS = 3,
    // A campaign that is counted in runs reduces by count too, so that it repeats exactly.
    RUNS_PER_REDUCE_TRY = 4,
    REDUCE_TRIES_MIN = 100,
};
static const double REDUCE_SHARE = 0.25;
static const double REDUCE_SECONDS_MIN = 10;
static const double REDUCE_SECONDS_MAX = 900;
static const double REDUCE_SECONDS_EACH = 2; // at least, while there is time

typedef struct {
    const Campaign *campaign;
    const TextList *reported;
    json_t *records;
    double reduce_deadline; // 0 to go by `reduce_tries`
    size_t reduce_tries;
    ToolCache tools;
} Triage;

// What today's builds make of a finding.
typedef struct {
    Subject subject; // the first that shows it, or else the first that was tried
    bool was_tried;
    unsigned replays;
    unsigned shown;
    bool fails_otherwise;
    const RunResult *last;
} Replay;

// The builds of its target that this campaign ran, its own first. With none, its own build if
// that is installed, and otherwise the newest.
static SubjectList todays_builds(const Triage *triage, const json_t *record) {
    SubjectList builds = {0};
    const SubjectList *fuzzed = &triage->campaign->options->subjects;
    for (int is_own = 1; is_own >= 0; is_own--)
        for (const Subject *at = fuzzed->items; at < fuzzed->items + fuzzed->count; at++)
            if (field_is(record, "target", at->target->name) &&
                field_is(record, "build", at->build.version) == is_own)
                subject_list_add(&builds, at);
    Subject subject;
    Error absent;
    if (!builds.count && (finding_subject(record, &subject, &absent) ||
                          (!field_is(record, "build", LOCAL_BUILD) &&
                           catalog_find(field_text(record, "target"), &subject, &absent))))
        subject_list_add(&builds, &subject);
    return builds;
}

static void replay_on(Observer *observer, Finding *finding, Replay *replay) {
    const Subject *subject = observer_subject(observer);
    replay->replays = finding_is_hang(finding) ? 1 : REPLAYS;
    for (unsigned i = 0; i < replay->replays; i++) {
        const RunResult *run_result =
            observer_run(observer, buffer_bytes(&finding->input), RUN_FULL);
        // Where a hang is interrupted is a matter of chance, and so is its id.
        const Fault *fault = finding_fault_in(finding, run_result);
        bool is_same = fault || (finding_is_hang(finding) && run_result->faults.count &&
                                 run_result->observation.tool->verdict == VERDICT_TIMEOUT);
        replay->last = run_result;
        replay->shown += is_same;
        replay->fails_otherwise |= run_result->faults.count && !is_same;
        if (fault && !field_is(finding->record, "build", subject->build.version))
            finding_take_evidence(finding, subject, run_result, fault);
    }
    if (replay->shown || !replay->was_tried)
        replay->subject = *subject;
    replay->was_tried = true;
}

static Replay replay_today(Triage *triage, Finding *finding) {
    SubjectList builds = todays_builds(triage, finding->record);
    Replay replay = {0};
    for (size_t i = 0; !replay.shown && i < builds.count; i++) {
        Error ignored; // a build that cannot be opened says nothing
        Observer *observer = tool_cache_observer(&triage->tools, &builds.items[i], &ignored);
        if (observer)
            replay_on(observer, finding, &replay);
    }
    subject_list_free(&builds);
    return replay;
}

// False if there is no time left for it.
static bool reduce_limit(const Triage *triage, size_t index, ReduceLimit *limit) {
    *limit = (ReduceLimit){.tries = triage->reduce_tries};
    if (triage->reduce_deadline == 0)
        return !interrupt_count();
    double left = triage->reduce_deadline - clock_now();
    double waiting = (double)(json_array_size(triage->records) - index);
    double share = left * triage->campaign->options->jobs / waiting;
    limit->deadline = clock_now() + fmin(left, fmax(share, REDUCE_SECONDS_EACH));
    return left > 0 && !interrupt_count();
}

static bool is_known(const Triage *triage, const json_t *record) {
    const Campaign *campaign = triage->campaign;
    const char *id = field_text(record, "id");
    for (size_t i = 0; i < campaign->workload_count; i++)
        if (text_list_contains(&campaign->workloads[i].known_ids, id))
            return true;
    // One that was fixed and is back is news.
    return field_is(record, "status", STATUS_KNOWN) ||
           (text_list_contains(triage->reported, id) && !field_is(record, "status", STATUS_FIXED));
}

static const char *status_of(const Triage *triage, const Finding *finding, const Replay *replay) {
    const json_t *record = finding->record;
    bool is_unsteady = field_is(record, "reproducibility", "flaky");
    if (replay->was_tried && !replay->shown && !replay->fails_otherwise) {
        // On the build that showed it, silence means a fix only if it had been dependable.
        bool is_own = field_is(record, "build", replay->subject.build.version);
        return is_own && is_unsteady ? STATUS_FLAKY : STATUS_FIXED;
    }
    if (!replay->was_tried && field_is(record, "status", STATUS_FIXED))
        return STATUS_FIXED;
    return is_unsteady ? STATUS_FLAKY : is_known(triage, record) ? STATUS_KNOWN : STATUS_NEW;
}

static void label(const Triage *triage, Finding *finding, const Replay *replay) {
    json_t *record = finding->record;
    bool is_first_check = field_is(record, "reproducibility", "unchecked") &&
                          field_is(record, "build", replay->subject.build.version) &&
                          !text_list_contains(triage->reported, field_text(record, "id"));
    bool is_steady = replay->shown == replay->replays &&
                     !field_is(json_object_get(record, "stock"), "result", "differs");
    if (replay->shown || is_first_check)
        field_set_text(record, "reproducibility", is_steady ? "reproducible" : "flaky");
    const char *status = status_of(triage, finding, replay);
    finding_set_status(finding, status);
    if (!text_equal(status, STATUS_FIXED))
        json_object_del(record, "fixed_in");
    else if (replay->was_tried && !*field_text(record, "fixed_in"))
        field_set_text(record, "fixed_in", replay->subject.build.version);
}

static bool triage_one(void *context, size_t index, Error *error) {
    Triage *triage = context;
    Path findings = shard_findings_folder(triage->campaign->shard.root.text);
    const char *id = field_text(json_array_get(triage->records, index), "id");
    Finding finding;
    if (finding_read(path_join(findings.text, id).text, &finding, error) != DOCUMENT_READ)
        return false;
    Replay replay = {0};
    if (interrupt_count() < (finding_is_hang(&finding) ? 1U : 2U))
        replay = replay_today(triage, &finding);
    ReduceLimit limit;
    if (replay.shown)
        finalize_finding(&finding, &triage->tools, &replay.subject, replay.last,
                         reduce_limit(triage, index, &limit) ? &limit : NULL);
    label(triage, &finding, &replay);
    bool written = finding_write(findings.text, &finding, error);
    finding_free(&finding);
    return written;
}

static void report_lost(void *context, size_t index) {
    notice("the triage of finding %s ended unexpectedly; it is kept as it was",
           field_text(json_array_get(((Triage *)context)->records, index), "id"));
}

static void set_reduce_budget(Triage *triage) {
    const Campaign *campaign = triage->campaign;
    const CampaignOptions *options = campaign->options;
    size_t count = json_array_size(triage->records);
    if (options->reduce_seconds < 0 && options->engine.runs_max != UINT64_MAX && count) {
        uint64_t tries = options->engine.runs_max / RUNS_PER_REDUCE_TRY / count;
        triage->reduce_tries = tries > REDUCE_TRIES_MIN ? tries : REDUCE_TRIES_MIN;
        return;
    }
    double usual =
        fmin(fmax(campaign->seconds * REDUCE_SHARE, REDUCE_SECONDS_MIN), REDUCE_SECONDS_MAX);
    triage->reduce_deadline =
        clock_now() + (options->reduce_seconds < 0 ? usual : options->reduce_seconds);
}

bool triage_run(const Campaign *campaign, const TextList *reported, Error *error) {
    Triage triage = {.campaign = campaign,
                     .reported = reported,
                     .records = finding_list(campaign->shard.root.text)};
    set_reduce_budget(&triage);
    bool done = parallel_run(json_array_size(triage.records), campaign->options->jobs, triage_one,
                             report_lost, &triage, error);
    json_decref(triage.records);
    return done;
}
