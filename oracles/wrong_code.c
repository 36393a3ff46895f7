// Valid in, valid out, and yet the output computes something else.
#include "base/clock.h"
#include "base/hash.h"
#include "oracles/oracle.h"
#include "oracles/wrong_code/operation.h"
#include "oracles/wrong_code/wrong_pass.h"

// In the fuzzing loop, one input in so many makes the way back to SPIR-V.
enum { ROUND_TRIP_ODDS = 4 };

typedef struct {
    WrongPass wrong;
    const char *operation;
    ReferenceTool *writer; // NULL if the subject's output is SPIR-V
} Evidence;

static bool applies(const Observation *observation) {
    Bytes output = observation->tool->output;
    if (observation->language != LANGUAGE_SPIRV || observation->input_validity != VALIDITY_VALID ||
        !output.size)
        return false;
    if (observation->profile->writes_spirv)
        return !bytes_equal(output, observation->input);
    return observation_reference(observation, ROLE_SPIRV_WRITER) &&
           (!observation->may_sample || hash_bytes(observation->input) % ROUND_TRIP_ODDS == 0);
}

// Empty if there is nothing to compare.
static Bytes write_spirv(const Observation *observation, ReferenceTool *writer) {
    if (!wrong_code_has_result(observation, observation->input, false))
        return (Bytes){0};
    const Outcome *outcome =
        writer->run(writer, &(ReferenceRequest){observation->tool->output, .environment = "",
                                                .flags = observation->profile->spirv_writer_flags});
    if (outcome_is(outcome, VERDICT_ACCEPTED))
        return outcome->output;
    comparison_note_obstacle(observation, "output: it cannot be turned into SPIR-V again");
    return (Bytes){0};
}

// An invalid module means nothing, and is another oracle's business.
static bool is_valid(const Observation *observation, Bytes output) {
    bool is_accepted =
        outcome_is(observation_validate(observation, output, observation->environment,
                                        observation->output_flags),
                   VERDICT_ACCEPTED);
    if (!is_accepted)
        comparison_note_obstacle(observation, "output: it is invalid");
    return is_accepted;
}

static void compare(const Observation *observation, Evidence *evidence) {
    evidence->writer = observation_reference(observation, ROLE_SPIRV_WRITER);
    Bytes output =
        evidence->writer ? write_spirv(observation, evidence->writer) : observation->tool->output;
    Miscompilation *difference =
        output.size ? wrong_code_compare(observation, observation->input, output, false) : NULL;
    if (!difference || !is_valid(observation, output))
        return;
    if (observation_reference(observation, ROLE_PASS_RUNNER))
        evidence->wrong = wrong_pass_find(observation, difference);
    else if (!flags_intend_change(observation))
        evidence->wrong = (WrongPass){difference, .name = ""};
    const WrongPass *wrong = &evidence->wrong;
    if (wrong->miscompilation)
        evidence->operation =
            *wrong->name ? wrong_operation_by_id(observation, wrong->miscompilation, wrong->name)
                         : wrong_operation_by_value(observation, wrong->miscompilation);
}

static void gather(const Observation *observation, void *evidence) {
    double start = clock_now();
    compare(observation, evidence);
    observation->comparison->seconds = clock_now() - start;
}

static void judge(const Observation *observation, const void *gathered, Judgement *judgement) {
    (void)observation;
    const Evidence *evidence = gathered;
    if (!evidence->wrong.miscompilation)
        return;
    Fault fault;
    miscompilation_describe(evidence->wrong.miscompilation, evidence->wrong.name,
                            evidence->operation, &fault);
    fault.reference = evidence->writer;
    fault.other_tool = evidence->writer ? evidence->writer->target : NULL;
    judgement_add(judgement, &fault);
}

static void stock_steps(const Observation *observation, const Fault *fault, StockPlan *plan) {
    const Evidence *evidence = fault->evidence;
    const char *flags_of_original = evidence->wrong.flags_of_original;
    plan_input_validation(plan, observation);
    if (flags_of_original)
        plan_writing(plan, observation)->flags = flags_of_original;
    plan_right_run(plan, observation, fault->miscompilation)->reads_output = flags_of_original;
    plan_writing(plan, observation);
    if (evidence->writer)
        plan_step(plan,
                  (PlannedStep){evidence->writer, &OUTCOME_ACCEPTED, "",
                                observation->profile->spirv_writer_flags, .reads_output = true});
    plan_wrong_run(plan, observation, fault->miscompilation);
}

const Oracle oracle_wrong_code = {
    .name = "wrong-code",
    .applies = applies,
    .gather = gather,
    .evidence_size = sizeof(Evidence),
    .judge = judge,
    .stock_steps = stock_steps,
};
