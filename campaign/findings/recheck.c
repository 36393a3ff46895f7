#include "campaign/findings/recheck.h"

#include "campaign/findings/evidence.h"
#include "campaign/findings/own_build.h"
#include "harness/builds/baseline.h"
#include "oracles/profile.h"
#include "oracles/revision.h"

enum { REPLAYS = 3 };

typedef struct {
    Finding *finding;
    const RecheckOptions *options;
    Subject own; // with no target if it is not available
    Error why_no_own;
} Rechecker;

static bool is_own_build(const Finding *finding, const Subject *subject) {
    return text_equal(finding->build, subject->build.version);
}

static bool is_fuzzed(const Rechecker *rechecker, const Subject *subject) {
    const SubjectList *fuzzed = rechecker->options->fuzzed;
    for (size_t i = 0; i < fuzzed->count; i++)
        if (subject_equal(&fuzzed->items[i], subject))
            return true;
    return false;
}

// The library that the user has named for this campaign replaces the one that the finding names.
static void find_own_build(Rechecker *rechecker, const char *folder) {
    const Finding *finding = rechecker->finding;
    const SubjectList *fuzzed = rechecker->options->fuzzed;
    for (const Subject *at = fuzzed->items; at < fuzzed->items + fuzzed->count; at++)
        if (text_equal(finding->target, at->target->name) && is_own_build(finding, at))
            rechecker->own = *at;
    if (!rechecker->own.target && !finding_own_build(finding, folder, rechecker->options->is_strict,
                                                     &rechecker->own, &rechecker->why_no_own))
        rechecker->own.target = NULL;
}

// The campaign's builds of the target, but for older ones, with the finding's own first. Without
// any, its own build stands in, or else a newer release. A fix is in no need of a stand-in.
static SubjectList builds_to_try(const Rechecker *rechecker) {
    const Finding *finding = rechecker->finding;
    const SubjectList *fuzzed = rechecker->options->fuzzed;
    bool is_fixed = finding->status == STATUS_FIXED;
    SubjectList builds = {0};
    for (int is_own = 1; is_own >= 0; is_own--)
        for (const Subject *at = fuzzed->items; at < fuzzed->items + fuzzed->count; at++)
            if (text_equal(finding->target, at->target->name) &&
                is_own_build(finding, at) == is_own &&
                !release_is_older(at->build.version, is_fixed ? finding->fixed_in : finding->build))
                subject_list_add(&builds, at);
    if (builds.count || is_fixed)
        return builds;
    Subject newest;
    Error absent; // the lack of its own build is the one to report
    if (rechecker->own.target)
        subject_list_add(&builds, &rechecker->own);
    else if (catalog_find(finding->target, &newest, &absent) &&
             release_is_older(finding->build, newest.build.version))
        subject_list_add(&builds, &newest);
    return builds;
}

static Observer *open_build(const Rechecker *rechecker, const Subject *subject, Error *error) {
    if (text_equal(subject->build.version, LOCAL_BUILD) && !is_fuzzed(rechecker, subject))
        notice_library(subject);
    return tool_cache_observer(rechecker->options->tools, subject, error);
}

// Where a hang is interrupted is a matter of chance, and so is its id.
static bool hangs_again(const Finding *finding, const RunResult *run_result) {
    return finding_is_hang(finding) && run_result->faults.count &&
           run_result->observation.tool->verdict == VERDICT_TIMEOUT;
}

// Only the finding's own build tells a change in the oracles from a change in the tool.
static void update_to_current_oracles(const Rechecker *rechecker) {
    Finding *finding = rechecker->finding;
    Error error; // the replay that follows meets it again
    Observer *observer = open_build(rechecker, &rechecker->own, &error);
    if (!observer)
        return;
    const RunResult *run_result = observer_run(observer, buffer_bytes(&finding->input), RUN_FULL);
    if (hangs_again(finding, run_result)) {
        finding->oracle_revision = ORACLE_REVISION;
        return;
    }
    const Fault *fault = evidence_fault_in(finding, &rechecker->own, run_result);
    if (!fault)
        return;
    if (!text_equal(finding->id, fault->id))
        text_list_add(&finding->aliases, finding->id);
    bool was_reduced = finding->reduced;
    Reproducibility reproducibility = finding->reproducibility;
    evidence_take(finding, &rechecker->own, run_result, fault);
    finding->reduced = was_reduced;
    finding->reproducibility = reproducibility;
}

// A crash needs no other tool to be seen.
static bool has_references(const Finding *finding, const Observer *observer, Error *note) {
    const ReferenceRow *reference = &finding->reference;
    if (evidence_is_crash(finding->kind))
        return true;
    if (*finding->validator &&
        !observer_has_reference(observer, ROLE_VALIDATOR, finding->validator))
        return fail(note, "it needs the validator of SPIRV-Tools %s or later", finding->validator);
    return !*reference->role ||
           observer_has_reference(observer, reference->role, reference->build) ||
           fail(note, "it needs %s@%s as its %s", reference->target, reference->build,
                reference->role);
}

static bool could_have_shown(const Finding *finding, const Observer *observer,
                             const RunResult *run_result, Error *note) {
    const Subject *subject = observer_subject(observer);
    char name[SUBJECT_NAME_MAX];
    subject_name(subject, name);
    Verdict verdict = run_result->observation.tool->verdict;
    if (verdict == VERDICT_GATED)
        return fail(note, "the input now counts as invalid, so %s did not run it", name);
    if (verdict == VERDICT_UNSUPPORTED)
        return fail(note, "%s does not support the input", name);
    if (build_cannot_assert(subject, finding->kind))
        return fail(note, "%s is built without assertions", name);
    return has_references(finding, observer, note);
}

// A user's own build changes under its name. A release does so only through a package update.
static bool is_later_build(const Finding *finding, const Subject *subject, Error *note) {
    char name[SUBJECT_NAME_MAX];
    subject_name(subject, name);
    if (!is_own_build(finding, subject))
        return release_is_older(finding->build, subject->build.version) ||
               fail(note, "%s shows no fault, but may be older than the build %s", name,
                    finding->build);
    return !catalog_is_release(finding->build) ||
           (finding->library_size &&
            finding->library_size != build_library_size(&subject->build)) ||
           fail(note, "%s shows no fault now, although that build has not changed", name);
}

// A difference from the baseline also goes away when the baseline takes the change over.
static RecheckResult explain_agreement(const Finding *finding, Recheck *recheck) {
    const Baseline *baseline = recheck->subject.baseline;
    const Outcome *tool = recheck->last->observation.tool;
    bool is_as_recorded = text_equal(finding->verdict, verdict_name(tool->verdict));
    if (text_equal(finding->kind, KIND_CHANGED_VERDICT) && !is_as_recorded &&
        text_equal(finding->baseline.verdict, verdict_name(tool->verdict)))
        return RECHECK_FIXED;
    if (baseline && is_as_recorded && !text_equal(baseline->digest, finding->baseline.digest))
        return RECHECK_IN_BASELINE;
    if (baseline && is_as_recorded && text_equal(finding->kind, KIND_CHANGED_RESULT))
        return RECHECK_FIXED;
    fail(&recheck->note, "%s",
         baseline ? "the builds no longer differ in that way" : "it needs --baseline");
    return RECHECK_INCONCLUSIVE;
}

// For a run that does not show the finding.
static RecheckResult explain_absence(const Rechecker *rechecker, const Observer *observer,
                                     Recheck *recheck) {
    const Finding *finding = rechecker->finding;
    const RunResult *run_result = recheck->last;
    Error *note = &recheck->note;
    if (run_result->problem.text[0]) {
        *note = run_result->problem;
        return run_lacks_helper(run_result) ? RECHECK_CANNOT_START : RECHECK_NO_VERDICT;
    }
    if (finding_needs_baseline(finding)) {
        recheck->is_like_original = recheck->subject.baseline != NULL;
        return explain_agreement(finding, recheck);
    }
    const Fault *covered =
        evidence_similar_fault(&run_result->suppressed, finding->id, finding->kind);
    if (covered) {
        fail(note, "the tool still does it, and the suppression %s covers that",
             covered->suppression->name);
        return RECHECK_REASSESSED;
    }
    bool is_comparable = could_have_shown(finding, observer, run_result, note);
    // It is still outdated if its own build has not shown it to today's oracles.
    bool has_own_release = rechecker->own.target && catalog_is_release(finding->build);
    bool oracles_may_differ =
        finding_is_outdated(finding) && (has_own_release || !evidence_is_crash(finding->kind));
    recheck->is_like_original =
        is_comparable && !oracles_may_differ && is_own_build(finding, &recheck->subject);
    if (run_result->faults.count) {
        fail(note, "its input now shows another fault, %s", run_result->faults.items->id);
        return RECHECK_OTHER_FAULT;
    }
    if (!is_comparable)
        return RECHECK_INCONCLUSIVE;
    if (oracles_may_differ) {
        fail(note, "an earlier spvhound recorded it, and this one sees no fault there%s",
             has_own_release ? ", even on the same build" : "; either may have changed");
        return has_own_release ? RECHECK_REASSESSED : RECHECK_INCONCLUSIVE;
    }
    return is_later_build(finding, &recheck->subject, note) ? RECHECK_FIXED : RECHECK_INCONCLUSIVE;
}

static Recheck replay_on(const Rechecker *rechecker, const Subject *subject) {
    Finding *finding = rechecker->finding;
    Recheck overall = {.result = RECHECK_CANNOT_START, .subject = *subject};
    Observer *observer = open_build(rechecker, subject, &overall.note);
    if (!observer)
        return overall;
    unsigned replays = finding_is_hang(finding) ? 1 : REPLAYS, shown = 0;
    for (unsigned i = 0; i < replays; i++) {
        Recheck one = {.subject = *subject,
                       .last = observer_run(observer, buffer_bytes(&finding->input), RUN_FULL)};
        const Fault *fault = fault_list_find(&one.last->faults, finding->id);
        one.result = fault || hangs_again(finding, one.last)
                         ? RECHECK_SHOWN
                         : explain_absence(rechecker, observer, &one);
        shown += one.result == RECHECK_SHOWN;
        if (fault && !is_own_build(finding, subject))
            evidence_take(finding, subject, one.last, fault);
        else if (fault) // a build may have changed, or moved, under its name
            evidence_describe_tools(finding, subject, one.last);
        if (i == 0 || one.result > overall.result)
            overall = one;
        // Most findings of a short campaign are the baseline's, and nobody waits for those.
        if (i == 0 && fault && fault->on_baseline == ANSWER_YES)
            replays = 1;
    }
    overall.is_steady = shown == replays;
    return overall;
}

Recheck recheck_finding(Finding *finding, const char *folder, const RecheckOptions *options) {
    Rechecker rechecker = {.finding = finding, .options = options};
    find_own_build(&rechecker, folder);
    if (finding_is_outdated(finding) && rechecker.own.target)
        update_to_current_oracles(&rechecker);
    SubjectList builds = builds_to_try(&rechecker);
    Recheck overall = {.result = RECHECK_NOT_RUN, .note = rechecker.why_no_own};
    for (size_t i = 0; overall.result != RECHECK_SHOWN && i < builds.count; i++) {
        Recheck one = replay_on(&rechecker, &builds.items[i]);
        if (one.result > overall.result)
            overall = one;
    }
    subject_list_free(&builds);
    return overall;
}
