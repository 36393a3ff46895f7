// Valid in, and out comes SPIR-V that the validator rejects.
#include "oracles/guilty_pass.h"
#include "oracles/invalid_output.h"
#include "oracles/oracle.h"

typedef struct {
    const Outcome *check;
    InvalidatingPass guilty;
} Evidence;

// A tool of several stages may have written its module before a later stage failed.
static bool applies(const Observation *observation) {
    Bytes output = observation->tool->output;
    return observation->profile->writes_spirv && observation->input_validity == VALIDITY_VALID &&
           output.size > 0 && !bytes_equal(output, observation->input);
}

static void gather(const Observation *observation, void *gathered) {
    Evidence *evidence = gathered;
    evidence->check = observation_validate(observation, observation->tool->output,
                                           observation->environment, observation->output_flags);
    if (outcome_is(evidence->check, VERDICT_REJECTED))
        evidence->guilty = invalidating_pass_find(observation);
    else if (evidence->check && evidence->check->verdict != VERDICT_ACCEPTED)
        fail(observation->problem, "the validator gave no verdict on the output: %s %s",
             verdict_name(evidence->check->verdict), evidence->check->message);
}

static void judge(const Observation *observation, const void *gathered, Judgement *judgement) {
    const Evidence *evidence = gathered;
    if (!outcome_is(evidence->check, VERDICT_REJECTED))
        return;
    const InvalidatingPass *guilty = &evidence->guilty;
    Fault fault;
    invalid_output_describe(&fault, "SPIR-V", "validator",
                            guilty->check ? guilty->check : evidence->check,
                            guilty->name ? guilty->name : "");
    fault.reference = observation_reference(observation, ROLE_VALIDATOR);
    judgement_add(judgement, &fault);
}

static void stock_steps(const Observation *observation, const Fault *fault, StockPlan *plan) {
    plan_input_validation(plan, observation);
    plan_writing(plan, observation);
    plan_validation(plan, observation,
                    (PlannedStep){.tool = fault->reference,
                                  .outcome = fault->complaint,
                                  .environment = observation->environment,
                                  .flags = observation->output_flags,
                                  .reads_output = true});
}

const Oracle oracle_invalid_spirv = {
    .name = "invalid-spirv",
    .applies = applies,
    .gather = gather,
    .evidence_size = sizeof(Evidence),
    .judge = judge,
    .stock_steps = stock_steps,
};
