#include "oracles/stock_plan.h"

#include "base/text.h"
#include "oracles/profile.h"

#include <assert.h>

PlannedStep *plan_step(StockPlan *plan, PlannedStep step) {
    assert(plan->count < PLANNED_STEPS_MAX);
    plan->steps[plan->count] = step;
    return &plan->steps[plan->count++];
}

PlannedStep *plan_subject(StockPlan *plan, const Observation *observation) {
    bool fails_after_others = plan->count > 0 && observation->tool->verdict != VERDICT_ACCEPTED;
    return plan_step(plan, (PlannedStep){.outcome = observation->tool,
                                         .environment = observation->environment,
                                         .flags = observation->flags,
                                         .remark = fails_after_others ? "fails" : NULL});
}

PlannedStep *plan_writing(StockPlan *plan, const Observation *observation) {
    PlannedStep *step = plan_subject(plan, observation);
    step->outcome = &OUTCOME_ACCEPTED;
    step->remark = NULL;
    return step;
}

void plan_validation(StockPlan *plan, const Observation *observation, PlannedStep step) {
    step.remark = arena_format(observation->arena, "%s %s it",
                               step.tool ? step.tool->build : observation->build,
                               step.outcome->verdict == VERDICT_ACCEPTED ? "accepts" : "rejects");
    plan_step(plan, step);
}

void plan_verdicts(StockPlan *plan, const Observation *observation, const ReferenceTool *other,
                   const Outcome *other_outcome) {
    PlannedStep step = {.outcome = observation->tool,
                        .environment = observation->environment,
                        .flags = observation->flags};
    plan_validation(plan, observation, step);
    step.tool = other;
    step.outcome = other_outcome;
    if (other)
        plan_validation(plan, observation, step);
}

void plan_input_validation(StockPlan *plan, const Observation *observation) {
    if (!observation->input_check)
        return;
    const char *environment = observation->profile->consumer_environment;
    if (!environment || !input_suits_consumer(observation))
        environment = observation->environment;
    plan_validation(plan, observation,
                    (PlannedStep){.tool = observation_reference(observation, ROLE_VALIDATOR),
                                  .outcome = observation->input_check,
                                  .environment = environment,
                                  .flags = observation->input_flags});
}
