#include "campaign/baseline/standing.h"

#include "base/log.h"
#include "campaign/findings/evidence.h"
#include "harness/builds/baseline.h"
#include "harness/exec/launch.h"
#include "harness/observe/on_baseline.h"

enum { MISSES_ALLOWED = 1, SEEDS_TRIED = 16 };

typedef enum { TRIAL_FAILED, TRIAL_MISSED, TRIAL_OLD, TRIAL_NEW } Trial;

// The finding's fault, or else what it has turned into on this heap.
static const Fault *counterpart(const Finding *finding, const RunResult *result) {
    const Fault *similar = evidence_similar_fault(&result->faults, finding->id, finding->kind);
    return similar || !verdict_is_crash(result->observation.tool->verdict)
               ? similar
               : fault_list_first(&result->faults);
}

// With no fault to ask about, the subject's run has not consulted the baseline.
static Trial try_baseline_alone(const Finding *finding, const Subject *subject, Error *error) {
    Subject baseline = baseline_subject(subject);
    Observer *observer = observer_open(&baseline, false, error);
    if (!observer)
        return TRIAL_FAILED;
    bool is_shown = run_shows_like(observer_run(observer, buffer_bytes(&finding->input), RUN_FULL),
                                   finding->kind, evidence_is_crash(finding->kind));
    observer_close(observer);
    return is_shown ? TRIAL_OLD : TRIAL_MISSED;
}

static Trial try_heap(Finding *finding, Subject subject, unsigned heap_variant, Error *error) {
    subject.heap_variant = heap_variant;
    Observer *observer = observer_open(&subject, false, error);
    if (!observer)
        return TRIAL_FAILED;
    const RunResult *result = observer_run(observer, buffer_bytes(&finding->input), RUN_FULL);
    const Fault *fault = counterpart(finding, result);
    Trial trial = TRIAL_FAILED;
    if (run_lacks_helper(result)) {
        *error = result->problem;
    } else if (fault) {
        evidence_describe_baseline(finding, &subject, result, fault);
        trial = fault->on_baseline == ANSWER_YES ? TRIAL_OLD : TRIAL_NEW;
    } else {
        trial = try_baseline_alone(finding, &subject, error);
    }
    observer_close(observer);
    return trial;
}

// Whether a memory error shows depends on the heap, and even a longer path changes that. So both
// builds get several heaps, some of which overwrite what is freed.
static bool try_heaps(Finding *finding, const Subject *subject, Standing *standing, Error *error) {
    bool is_hang = finding_is_hang(finding);
    unsigned misses = 0;
    *standing = STANDING_OLD;
    for (unsigned variant = 1; variant <= (is_hang ? 1 : HEAP_VARIANTS); variant++) {
        Trial trial = try_heap(finding, *subject, variant, error);
        if (trial == TRIAL_FAILED || trial == TRIAL_OLD)
            return trial == TRIAL_OLD;
        misses += trial == TRIAL_MISSED;
    }
    *standing = misses > (is_hang ? 0 : MISSES_ALLOWED) ? STANDING_UNSTEADY : STANDING_REGRESSION;
    return true;
}

bool standing_confirm(Finding *finding, const Subject *subject, Standing *standing, Error *error) {
    if (!try_heaps(finding, subject, standing, error))
        return fail(error, "finding %s cannot be held against the baseline: %s", finding->id,
                    error->text);
    if (*standing != STANDING_OLD && subject->baseline->is_same_code) {
        log_verbose("finding %s: only one of two identical builds showed it", finding->id);
        *standing = STANDING_OLD;
    }
    finding->on_baseline = *standing == STANDING_OLD ? ANSWER_YES : ANSWER_NO;
    return true;
}

bool standing_decide(Finding *finding, const Subject *subject, const RunResult *latest,
                     Standing *standing, Error *error) {
    const Fault *fault = counterpart(finding, latest);
    if (!fault || fault->on_baseline != ANSWER_YES)
        return standing_confirm(finding, subject, standing, error);
    evidence_describe_baseline(finding, subject, latest, fault);
    *standing = STANDING_OLD;
    return true;
}

// A few seeds may all be a user's crashing inputs.
static bool finishes_a_seed(Runner *runner, const BufferList *seeds, Error *error) {
    if (seeds->count < SEEDS_TRIED)
        return true;
    const Outcome *outcome = NULL;
    for (size_t i = 0; i < SEEDS_TRIED; i++) {
        outcome =
            runner_run(runner, &(ToolRequest){.input = buffer_bytes(&seeds->items[i])}, RUN_QUICK);
        if (!outcome->did_not_run && !verdict_is_crash(outcome->verdict))
            return true;
    }
    return fail(error, "it finishes none of the first %d seeds (%s: %s)", SEEDS_TRIED,
                verdict_name(outcome->verdict), outcome->message);
}

bool standing_check_baseline(const Subject *subject, const BufferList *seeds, Error *error) {
    Subject baseline = baseline_subject(subject);
    Runner *runner = runner_open(&baseline, false, error);
    bool runs = runner && finishes_a_seed(runner, seeds, error);
    runner_close(runner);
    return runs || fail(error, "the baseline %s cannot run as %s: %s",
                        build_entry_file(&baseline.build), subject->target->name, error->text);
}
