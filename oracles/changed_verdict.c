// The baseline decides otherwise. A validator's change counts in either direction; another tool's
// only if it refuses valid input that the baseline takes.
#include "base/text.h"
#include "oracles/message.h"
#include "oracles/oracle.h"

typedef struct {
    const Outcome *baseline; // NULL unless the verdict has changed
    const Outcome *release;  // the newest validator's, if the subject is a validator
} Evidence;

static bool refuses(const Observation *observation, const Outcome *outcome) {
    return outcome_is(outcome, VERDICT_REJECTED) ||
           (!observation->profile->is_validator && outcome_is(outcome, VERDICT_UNSUPPORTED) &&
            !outcome->did_not_run);
}

static bool applies(const Observation *observation) {
    const Outcome *tool = observation->tool;
    bool matters =
        observation->profile->is_validator
            ? tool->verdict == VERDICT_ACCEPTED || tool->verdict == VERDICT_REJECTED
            : refuses(observation, tool) && observation->input_validity != VALIDITY_INVALID;
    return matters && observation_reference(observation, ROLE_BASELINE);
}

static void gather(const Observation *observation, void *gathered) {
    Evidence *evidence = gathered;
    const Outcome *baseline = observation_run_baseline(observation);
    if (observation->tool->verdict == VERDICT_ACCEPTED ? !refuses(observation, baseline)
                                                       : !outcome_is(baseline, VERDICT_ACCEPTED))
        return;
    evidence->baseline = baseline;
    if (observation->profile->is_validator &&
        !observation_reference(observation, ROLE_VALIDATOR)->is_subject)
        evidence->release = observation_validate(observation, observation->input,
                                                 observation->environment, observation->flags);
}

static void judge(const Observation *observation, const void *gathered, Judgement *judgement) {
    const Evidence *evidence = gathered;
    if (!evidence->baseline)
        return;
    bool accepts = observation->tool->verdict == VERDICT_ACCEPTED;
    // Where the newest release takes the subject's side, the change is more likely a fix.
    bool is_backed =
        outcome_is(evidence->release, observation->tool->verdict) && !observation->breach;
    Fault fault = {.kind = KIND_CHANGED_VERDICT,
                   .rank = is_backed ? 3 : 1,
                   .complaint = accepts ? evidence->baseline : observation->tool,
                   .reference = observation_reference(observation, ROLE_BASELINE)};
    const char *message = fault.complaint->message;
    const char *now = accepts ? "accepts" : "rejects", *before = accepts ? "rejects" : "accepts";
    char line[MESSAGE_LINE_SIZE];
    TEXT_FORMAT(fault.signature, "%s: %s", now, message_gist(message, line));
    TEXT_FORMAT(fault.title, "Now %s what the baseline %s: %s", now, before,
                message_headline(message, line));
    TEXT_FORMAT(fault.detail, "This build %s the input, and the baseline %s it: %s%s", now, before,
                message, is_backed ? "\nThe newest release agrees with this build." : "");
    judgement_add(judgement, &fault);
}

static void stock_steps(const Observation *observation, const Fault *fault, StockPlan *plan) {
    const Evidence *evidence = fault->evidence;
    plan_verdicts(plan, observation, fault->reference, evidence->baseline);
}

const Oracle oracle_changed_verdict = {
    .name = "changed-verdict",
    .applies = applies,
    .gather = gather,
    .evidence_size = sizeof(Evidence),
    .judge = judge,
    .stock_steps = stock_steps,
};
