// The output computes something else than the baseline's. Where the input itself says what is
// right, and the output does otherwise, that is wrong code and not reported here.
#include "base/hash.h"
#include "base/text.h"
#include "oracles/oracle.h"
#include "oracles/wrong_code/operation.h"
#include "spirv/bundle.h"

// While fuzzing, the baseline gets one in so many of the inputs that can be run themselves.
enum { SAMPLE_ODDS = 4 };

typedef struct {
    Miscompilation *difference; // its original is the baseline's output
    const char *operation;
    bool is_fix;
} Evidence;

static bool is_input_runnable(const Observation *observation) {
    return observation->language == LANGUAGE_SPIRV && bundle_split(observation->input).count == 1;
}

static bool applies(const Observation *observation) {
    return observation->profile->writes_spirv && observation->tool->verdict == VERDICT_ACCEPTED &&
           observation->input_validity == VALIDITY_VALID && observation->tool->output.size &&
           observation_reference(observation, ROLE_BASELINE) &&
           (!observation->may_sample || !is_input_runnable(observation) ||
            hash_bytes(observation->input) % SAMPLE_ODDS == 0);
}

static bool is_valid(const Observation *observation, Bytes module) {
    return outcome_is(observation_validate(observation, module, observation->environment,
                                           observation->output_flags),
                      VERDICT_ACCEPTED);
}

static void compare(const Observation *observation, Bytes before, Evidence *evidence) {
    Bytes input = observation->input, after = observation->tool->output;
    Miscompilation *difference = wrong_code_compare(observation, before, after, false);
    if (!difference || difference->symptom != COMPARISON_DIFFERENT ||
        !is_valid(observation, before) || !is_valid(observation, after))
        return;
    // What the input leaves undefined, each build may compute as it likes.
    evidence->is_fix = is_input_runnable(observation) && !flags_intend_change(observation);
    if (evidence->is_fix && (wrong_code_compare(observation, input, after, false) ||
                             !wrong_code_compare(observation, input, before, false)))
        return;
    evidence->difference = difference;
    evidence->operation = wrong_operation_by_value(observation, difference);
}

static void gather(const Observation *observation, void *evidence) {
    const Outcome *baseline = observation_run_baseline(observation);
    if (!outcome_is(baseline, VERDICT_ACCEPTED) ||
        bytes_equal(baseline->output, observation->tool->output))
        return;
    // The note is about the input and its own output.
    ComparisonNote note = *observation->comparison;
    compare(observation, baseline->output, evidence);
    *observation->comparison = note;
}

static void judge(const Observation *observation, const void *gathered, Judgement *judgement) {
    const Evidence *evidence = gathered;
    if (!evidence->difference)
        return;
    Fault fault = {.kind = KIND_CHANGED_RESULT,
                   .rank = evidence->is_fix ? RANK_LOWEST : 2,
                   .reference = observation_reference(observation, ROLE_BASELINE),
                   .miscompilation = evidence->difference,
                   .operation = evidence->operation};
    TEXT_FORMAT(fault.signature, "%s%s", evidence->is_fix ? "fix: " : "", evidence->operation);
    TEXT_FORMAT(fault.title, "%s: %s",
                evidence->is_fix ? "Now right where the baseline's output is wrong"
                                 : "The output computes another result than the baseline's",
                evidence->operation);
    TEXT_FORMAT(fault.detail,
                "The outputs of this build and of the baseline compute different results. %s The "
                "value that is called right is the baseline's.",
                evidence->is_fix ? "This build's agrees with the input, so that is a fix."
                                 : "The input cannot be run to say which is at fault.");
    judgement_add(judgement, &fault);
}

static void stock_steps(const Observation *observation, const Fault *fault, StockPlan *plan) {
    PlannedStep *baseline = plan_writing(plan, observation);
    baseline->tool = fault->reference;
    baseline->remark = "the baseline";
    plan_right_run(plan, observation, fault->miscompilation)->reads_output = true;
    plan_writing(plan, observation);
    plan_wrong_run(plan, observation, fault->miscompilation);
}

const Oracle oracle_changed_result = {
    .name = "changed-result",
    .applies = applies,
    .gather = gather,
    .evidence_size = sizeof(Evidence),
    .judge = judge,
    .stock_steps = stock_steps,
};
