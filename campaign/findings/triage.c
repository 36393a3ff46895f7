#include "campaign/findings/triage.h"

#include "base/clock.h"
#include "base/log.h"
#include "campaign/baseline/aim_report.h"
#include "campaign/baseline/standing.h"
#include "campaign/findings/aliases.h"
#include "campaign/findings/evidence.h"
#include "campaign/findings/finalize.h"
#include "campaign/findings/recheck.h"
#include "campaign/findings/store.h"
#include "campaign/interrupt.h"
#include "campaign/parallel.h"

#include <math.h>

enum {
    // A campaign that is counted in runs reduces by count too, so that it repeats exactly.
    RUNS_PER_REDUCE_TRY = 4,
    REDUCE_TRIES_MIN = 100,
};
static const double REDUCE_SHARE = 0.25;
static const double REDUCE_SHARE_OF_ONE = 0.1;
static const double REDUCE_SECONDS_MIN = 10;
static const double REDUCE_SECONDS_MAX = 900;
// At least, while there is time. What is read first must be small, and only then does it group
// well.
static const double REDUCE_SECONDS_AT_RANK[RANK_LOWEST + 1] = {[1] = 60, [2] = 5, [3] = 2, [4] = 2};
// Each step that keeps a hang waits for the time limit.
static const double REDUCE_FACTOR_OF_HANG = 8;

typedef struct {
    const Campaign *campaign;
    const TextList *reported;
    FindingList findings;
    double reduce_deadline; // 0 to go by `reduce_tries`
    size_t reduce_tries;
    ToolCache tools;
} Triage;

static size_t count_to_reduce(const Triage *triage, size_t first) {
    bool has_baseline = triage->campaign->options->subjects.items->baseline != NULL;
    size_t count = 0;
    for (size_t i = first; i < triage->findings.count; i++)
        count += !has_baseline || triage->findings.items[i].on_baseline != ANSWER_YES;
    return count;
}

// False if there is no time left for it.
static bool reduce_limit(const Triage *triage, size_t index, ReduceLimit *limit) {
    *limit = (ReduceLimit){.tries = triage->reduce_tries};
    if (triage->reduce_deadline == 0)
        return !interrupt_count();
    double left = triage->reduce_deadline - clock_now();
    double waiting = 1 + (double)count_to_reduce(triage, index + 1);
    double share = left * triage->campaign->options->jobs / waiting;
    const Finding *finding = &triage->findings.items[index];
    double wanted =
        REDUCE_SECONDS_AT_RANK[finding->rank < RANK_LOWEST ? finding->rank : RANK_LOWEST] *
        (finding_is_hang(finding) ? REDUCE_FACTOR_OF_HANG : 1);
    // One stubborn finding must not use up a short budget.
    double least =
        fmin(wanted, fmax(left * REDUCE_SHARE_OF_ONE, REDUCE_SECONDS_AT_RANK[RANK_LOWEST]));
    limit->deadline = clock_now() + fmin(left, fmax(share, least));
    return left > 0 && !interrupt_count();
}

static bool has_id_in(const Finding *finding, const TextList *ids) {
    for (size_t i = 0; i < finding->aliases.count; i++)
        if (text_list_contains(ids, finding->aliases.items[i]))
            return true;
    return text_list_contains(ids, finding->id);
}

static bool is_known(const Triage *triage, const Finding *finding) {
    const Campaign *campaign = triage->campaign;
    for (size_t i = 0; i < campaign->workload_count; i++)
        if (has_id_in(finding, &campaign->workloads[i].known_ids))
            return true;
    // One that was fixed and is back is new.
    return finding->status == STATUS_KNOWN ||
           (finding->status != STATUS_FIXED && has_id_in(finding, triage->reported));
}

static Status status_of(const Triage *triage, const Finding *finding, const Recheck *recheck) {
    bool is_flaky = finding->reproducibility == REPLAY_FLAKY;
    if (finding->status == STATUS_FIXED && recheck->result != RECHECK_SHOWN &&
        recheck->result != RECHECK_OTHER_FAULT)
        return STATUS_FIXED;
    // On the build that showed it, its absence means a fix only if it had been dependable.
    if (recheck->result == RECHECK_FIXED && !(is_flaky && recheck->is_like_original))
        return STATUS_FIXED;
    if (is_flaky)
        return STATUS_FLAKY;
    bool is_excused =
        recheck->result == RECHECK_REASSESSED || recheck->result == RECHECK_IN_BASELINE;
    return is_known(triage, finding) || is_excused ? STATUS_KNOWN : STATUS_NEW;
}

// Against a baseline it does not matter what earlier campaigns have reported.
static Status status_by_standing(const Finding *finding, Standing standing) {
    if (standing == STANDING_OLD)
        return finding->reproducibility == REPLAY_FLAKY ? STATUS_FLAKY : STATUS_KNOWN;
    // The stock tool has yet another heap, on which a change's memory error may do no harm.
    bool is_credible =
        !evidence_stock_is(finding, STOCK_DIFFERS) || finding->changed_functions.count;
    return standing == STANDING_REGRESSION && is_credible ? STATUS_NEW : STATUS_FLAKY;
}

// What an earlier campaign's baseline said is no longer of interest.
static void update_without_standing(Finding *finding, const Recheck *recheck) {
    if (recheck->result == RECHECK_NOT_RUN)
        return;
    if (!recheck->subject.baseline ||
        (finding_is_regression(finding) && finding->status != STATUS_NEW))
        finding_forget_baseline(finding);
    if (recheck->result == RECHECK_IN_BASELINE)
        finding->on_baseline = ANSWER_YES;
}

static void label(const Triage *triage, Finding *finding, const Recheck *recheck,
                  Standing standing) {
    if (recheck->result == RECHECK_SHOWN)
        finding->reproducibility = recheck->is_steady && !evidence_stock_is(finding, STOCK_DIFFERS)
                                       ? REPLAY_REPRODUCIBLE
                                       : REPLAY_FLAKY;
    else if (recheck->is_like_original && finding->reproducibility == REPLAY_UNCHECKED &&
             !has_id_in(finding, triage->reported))
        finding->reproducibility = REPLAY_FLAKY;
    // Should it show again, it is described anew, with its rank.
    if (recheck->result == RECHECK_REASSESSED && finding_is_outdated(finding))
        finding->rank = RANK_LOWEST;
    finding->status =
        standing ? status_by_standing(finding, standing) : status_of(triage, finding, recheck);
    if (!standing)
        update_without_standing(finding, recheck);
    finding_set_status(finding, finding->status);
    bool is_fixed = finding->status == STATUS_FIXED;
    if (recheck->result == RECHECK_FIXED && is_fixed && !*finding->fixed_in) {
        member_set(&finding->fixed_in, recheck->subject.build.version);
        finding_note_fix(finding, finding->fixed_in, document_now().text);
    }
    bool needs_note = recheck->result == RECHECK_CANNOT_START ||
                      !(is_fixed || (finding->status == STATUS_FLAKY && recheck->is_like_original));
    member_set(&finding->check_note, needs_note ? recheck->note.text : "");
}

// A campaign that cannot check its own builds has not done its job.
static bool check_ability(const Campaign *campaign, const Recheck *recheck, Error *error) {
    char name[SUBJECT_NAME_MAX];
    for (size_t i = 0; recheck->result == RECHECK_CANNOT_START && i < campaign->workload_count; i++)
        if (!campaign->workloads[i].is_dropped &&
            subject_equal(campaign->workloads[i].subject, &recheck->subject))
            return fail(error, "the findings of %s cannot be checked, and keep their status: %s",
                        subject_name(&recheck->subject, name), recheck->note.text);
    return true;
}

static void finalize(Triage *triage, size_t index, Finding *finding, const Recheck *recheck) {
    ReduceLimit limit;
    finalize_finding(finding, &triage->tools, &recheck->subject, recheck->last,
                     reduce_limit(triage, index, &limit) ? &limit : NULL);
}

// A memory error of this campaign may strike elsewhere in each replay.
static bool is_to_be_held_against_baseline(const Finding *finding, const Recheck *recheck) {
    return recheck->subject.baseline &&
           (recheck->result == RECHECK_SHOWN ||
            (recheck->result == RECHECK_OTHER_FAULT && finding_is_regression(finding) &&
             evidence_is_crash(finding->kind) &&
             verdict_is_crash(recheck->last->observation.tool->verdict)));
}

// Only a regression is worth the time. Reduction may arrive at an input on which the builds differ
// by chance, and then the first one stays.
static bool finalize_against_baseline(Triage *triage, size_t index, Finding *finding,
                                      const Recheck *recheck, Standing *standing, Error *error) {
    const Subject *subject = &recheck->subject;
    if (!standing_decide(finding, subject, recheck->last, standing, error))
        return false;
    if (*standing != STANDING_REGRESSION) {
        // One that an update has judged anew would else drop out of its group.
        if (finding->reduced && !finding->probed)
            finalize(triage, index, finding, recheck);
        return true;
    }
    Finding first = finding_copy(finding);
    finalize(triage, index, finding, recheck);
    Standing smaller = STANDING_REGRESSION;
    bool done = bytes_equal(buffer_bytes(&finding->input), buffer_bytes(&first.input)) ||
                standing_confirm(finding, subject, &smaller, error);
    if (smaller != STANDING_REGRESSION)
        finding_copy_evidence(finding, &first);
    finding->on_baseline = ANSWER_NO;
    finding_free(&first);
    const Campaign *campaign = triage->campaign;
    for (size_t i = 0; done && i < campaign->workload_count; i++)
        if (campaign->workloads[i].subject->baseline == subject->baseline)
            done = aim_report_finding(campaign->workloads[i].aim, subject, finding, error);
    return done;
}

static bool triage_one(void *context, size_t index, Error *error) {
    Triage *triage = context;
    const Campaign *campaign = triage->campaign;
    const char *id = triage->findings.items[index].id;
    Path folder = path_join(shard_findings_folder(campaign->shard.root.text).text, id);
    Finding finding;
    if (finding_read(folder.text, &finding, error) != DOCUMENT_READ)
        return false;
    Recheck recheck = {.note = {"the campaign was interrupted before the replay"}};
    RecheckOptions options = {&campaign->options->subjects, campaign->options->is_strict,
                              &triage->tools};
    if (interrupt_count() < (finding_is_hang(&finding) ? 1U : 2U))
        recheck = recheck_finding(&finding, folder.text, &options);
    if (!text_equal(finding.id, id))
        notice("finding %s now has the id %s; the old id stays as an alias", id, finding.id);
    Standing standing = STANDING_NONE;
    bool done = true;
    if (is_to_be_held_against_baseline(&finding, &recheck))
        done = finalize_against_baseline(triage, index, &finding, &recheck, &standing, error);
    else if (recheck.result == RECHECK_SHOWN)
        finalize(triage, index, &finding, &recheck);
    label(triage, &finding, &recheck, standing);
    if (*finding.check_note)
        log_verbose("finding %s: %s", finding.id, finding.check_note);
    done = done && check_ability(campaign, &recheck, error) &&
           finding_write(folder.text, &finding, error);
    finding_free(&finding);
    return done;
}

static void report_lost(void *context, size_t index) {
    notice("the triage of finding %s ended unexpectedly; it is kept as it was",
           ((Triage *)context)->findings.items[index].id);
}

static void set_reduce_budget(Triage *triage) {
    const Campaign *campaign = triage->campaign;
    const CampaignOptions *options = campaign->options;
    size_t count = count_to_reduce(triage, 0);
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
    Path folder = shard_findings_folder(campaign->shard.root.text);
    // The last triage may have been killed between giving new ids and moving the folders.
    if (!aliases_settle(folder.text, error))
        return false;
    Triage triage = {
        .campaign = campaign, .reported = reported, .findings = finding_list_read(folder.text)};
    set_reduce_budget(&triage);
    bool done = parallel_run(triage.findings.count, campaign->options->jobs, triage_one,
                             report_lost, &triage, error) &&
                aliases_settle(folder.text, error);
    finding_list_free(&triage.findings);
    return done;
}
