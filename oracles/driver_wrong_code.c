// A driver runs a valid module, and writes something else than the interpreter does.
#include "base/clock.h"
#include "oracles/oracle.h"
#include "oracles/wrong_code/driver.h"
#include "oracles/wrong_code/operation.h"
#include "spirv/interpreter/inputs.h"

typedef struct {
    Miscompilation *miscompilation;
    const char *operation;
} Evidence;

static bool applies(const Observation *observation) {
    return observation->profile->is_driver && observation->input_validity == VALIDITY_VALID &&
           observation->tool->verdict == VERDICT_ACCEPTED;
}

static Miscompilation *compare_on(const Observation *observation, const EntryPoint *entry,
                                  uint32_t input_number) {
    ModuleRun *run = &observation->runs->original;
    InputWords input;
    input_standard(run->interpreter, input_number, &input);
    RunRequest request = {*entry, .options = driver_run_options(input_words(&input))};
    Invocation result;
    bool has_verdict = module_run_invoke(run, &request);
    if (has_verdict && driver_result(observation->tool->output, input_number, &run->invocation,
                                     observation->arena, &result)) {
        comparison_note_verdict(observation);
        return miscompilation_create(observation->arena, &request, &run->invocation, &result);
    }
    if (input_number == 0 && has_verdict)
        comparison_note_obstacle(observation, "it has no storage buffer");
    else if (input_number == 0)
        comparison_note_stop(observation, "", &run->invocation.stop);
    return NULL;
}

static void gather(const Observation *observation, void *gathered) {
    Evidence *evidence = gathered;
    double start = clock_now();
    module_run_load(&observation->runs->original, observation->input);
    const EntryPoint *entry = driver_entry(observation->runs->original.interpreter);
    if (!entry)
        comparison_note_obstacle(observation, DRIVER_NEEDS_ENTRY);
    for (uint32_t i = 0; entry && !evidence->miscompilation && i < STANDARD_INPUT_COUNT; i++)
        evidence->miscompilation = compare_on(observation, entry, i);
    if (evidence->miscompilation) {
        evidence->miscompilation->original = observation->input;
        evidence->operation = wrong_operation_by_log(observation, evidence->miscompilation);
    }
    observation->comparison->seconds = clock_now() - start;
}

static void judge(const Observation *observation, const void *gathered, Judgement *judgement) {
    (void)observation;
    const Evidence *evidence = gathered;
    if (!evidence->miscompilation)
        return;
    Fault fault;
    miscompilation_describe(evidence->miscompilation, "", evidence->operation, &fault);
    judgement_add(judgement, &fault);
}

const Oracle oracle_driver_wrong_code = {
    .name = "driver-wrong-code",
    .applies = applies,
    .gather = gather,
    .evidence_size = sizeof(Evidence),
    .judge = judge,
};
