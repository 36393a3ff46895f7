// Valid in, and out comes LLVM IR or MLIR that fails the verifier of the tool's own library.
#include "oracles/invalid_output.h"
#include "oracles/oracle.h"

static bool applies(const Observation *observation) {
    return observation->tool->verdict == VERDICT_BAD_OUTPUT &&
           observation->input_validity == VALIDITY_VALID;
}

static void judge(const Observation *observation, const void *evidence, Judgement *judgement) {
    (void)evidence;
    Fault fault;
    invalid_output_describe(&fault, "IR", "verifier", observation->tool, observation->tool->stage);
    judgement_add(judgement, &fault);
}

const Oracle oracle_invalid_ir = {
    .name = "invalid-ir",
    .applies = applies,
    .judge = judge,
    .stock_steps = stock_steps_on_valid_input,
};
