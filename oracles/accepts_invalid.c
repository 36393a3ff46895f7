// The validator accepts a module that the checker knows to be invalid.
#include "base/text.h"
#include "oracles/checker/checker.h"
#include "oracles/oracle.h"

static bool applies(const Observation *observation) {
    return observation->profile->is_validator && observation->breach &&
           observation->tool->verdict == VERDICT_ACCEPTED;
}

// NULL if none does.
static const ReferenceTool *newer_build_that_rejects(const Observation *observation) {
    const ReferenceTool *newest = observation_reference(observation, ROLE_VALIDATOR);
    return newest->is_newer && outcome_is(observation->input_check, VERDICT_REJECTED) ? newest
                                                                                      : NULL;
}

static void judge(const Observation *observation, const void *evidence, Judgement *judgement) {
    (void)evidence;
    const Breach *breach = observation->breach;
    const ReferenceTool *fixed = newer_build_that_rejects(observation);
    Fault fault = {.kind = KIND_ACCEPTS_INVALID, .rank = fixed ? RANK_LOWEST : 2};
    TEXT_COPY(fault.signature, breach->rule);
    TEXT_FORMAT(fault.title, "Accepts an invalid %s: %s", breach->instruction, breach->requirement);
    TEXT_FORMAT(fault.detail,
                "The validator accepts the module, but instruction %u breaks a rule of %s for %s: "
                "%s.%s%s%s",
                breach->position, breach->source, breach->instruction, breach->requirement,
                fixed ? " Build " : "", fixed ? fixed->build : "", fixed ? " rejects it." : "");
    judgement_add(judgement, &fault);
}

static void stock_steps(const Observation *observation, const Fault *fault, StockPlan *plan) {
    (void)fault;
    plan_verdicts(plan, observation, newer_build_that_rejects(observation),
                  observation->input_check);
}

const Oracle oracle_accepts_invalid = {
    .name = "accepts-invalid",
    .applies = applies,
    .judge = judge,
    .stock_steps = stock_steps,
};
