// Valid in, and out comes a module that fails the verifier of the tool's own library.
#include "oracles/invalid_output.h"
#include "oracles/oracle.h"

static bool applies(const Observation *observation) {
    return observation->tool->verdict == VERDICT_BAD_OUTPUT &&
           observation->input_validity == VALIDITY_VALID;
}

static void judge(const Observation *observation, const void *evidence, Judgement *judgement) {
    (void)evidence;
    Fault fault;
    // The optimizer's own check, under --validate-after-all, is the validator.
    bool is_spirv = observation_reference(observation, ROLE_OWN_VALIDATOR) != NULL;
    invalid_output_describe(&fault, is_spirv ? "SPIR-V" : "IR", is_spirv ? "validator" : "verifier",
                            observation->tool, observation->tool->stage);
    judgement_add(judgement, &fault);
}

const Oracle oracle_invalid_ir = {
    .name = "invalid-ir",
    .applies = applies,
    .judge = judge,
    .stock_steps = stock_steps_on_valid_input,
};
