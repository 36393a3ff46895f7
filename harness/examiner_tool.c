// Runs a tool that is no validator, and has its input and its output validated.
#include "harness/examiner_state.h"
#include "harness/guilty_pass.h"
#include "harness/shims/opt_link.h"
#include "oracles/noise.h"

const Settings REASSEMBLY_SETTINGS = {.flags = "--preserve-numeric-ids"};

static const Outcome *validate(Examiner *examiner, Role role, Bytes module,
                               const char *environment) {
    Settings settings;
    TEXT_COPY(settings.environment, environment);
    settings.flags[0] = 0;
    return witness_run(&examiner->witnesses[role],
                       &(ToolRequest){.input = module, .settings = &settings}, examiner->patience);
}

static const Outcome *gate(Examiner *examiner, const char *message) {
    Coverage *coverage = runner_coverage(examiner->runner);
    if (coverage)
        coverage_begin_run(coverage);
    examiner->gated = (Outcome){.verdict = VERDICT_GATED,
                                .message = message,
                                .stage = "",
                                .doubt = "",
                                .log = "",
                                .assertion_function = "",
                                .assertion_place = ""};
    return &examiner->gated;
}

static const char *consumer_environment(const Examiner *examiner, const Observation *seen) {
    Flavour flavour = examiner->subject.target->mix.flavour;
    if (examiner->is_spirv_tools || flavour == FLAVOUR_ANY)
        return seen->environment;
    return flavour == FLAVOUR_KERNEL ? "opencl2.2" : "vulkan1.3";
}

static void check_for_consumer(Examiner *examiner, Observation *seen) {
    seen->consumer_environment = consumer_environment(examiner, seen);
    seen->consumer_check =
        text_equal(seen->consumer_environment, seen->environment)
            ? seen->input_check
            : validate(examiner, SPARE_VALIDATOR, seen->input, seen->consumer_environment);
}

static void reassemble(Examiner *examiner, Observation *seen) {
    if (settings_has_flag(&examiner->result.settings, "--reorder-blocks"))
        return;
    ToolRequest request = {.input = seen->tool->output, .settings = &REASSEMBLY_SETTINGS};
    seen->reassembly =
        witness_run(&examiner->witnesses[OWN_ASSEMBLER], &request, examiner->patience);
}

static void observe_consumer(Examiner *examiner, Observation *seen) {
    seen->input_check = validate(examiner, INPUT_VALIDATOR, seen->input, seen->environment);
    seen->input_validity = seen->input_check->input_validity;
    if (seen->input_validity == VALIDITY_VALID)
        examiner_consult_checker(examiner, seen);
    if (seen->cares == CARES_VALID_ONLY && seen->input_validity != VALIDITY_VALID) {
        seen->tool =
            gate(examiner, seen->breach ? seen->breach->requirement : seen->input_check->message);
        return;
    }
    seen->tool = examiner_run_subject(examiner);
    // That is a finding of the validator's.
    if (verdict_is_crash(seen->tool->verdict) && text_equal(seen->tool->stage, STAGE_GATE))
        seen->tool = gate(examiner, "this build's validator crashes on the input");
    if (seen->input_validity != VALIDITY_VALID)
        return;
    Verdict verdict = seen->tool->verdict;
    if (verdict == VERDICT_BAD_OUTPUT ||
        (verdict_is_crash(verdict) && seen->cares == CARES_VALID_ONLY) ||
        (verdict == VERDICT_REJECTED && noise_leaves_refusal(seen->tool->message)))
        check_for_consumer(examiner, seen);
    if (verdict == VERDICT_ACCEPTED)
        reassemble(examiner, seen);
}

static void check_output(Examiner *examiner, Observation *seen) {
    Verdict verdict = seen->tool->verdict;
    Bytes output = seen->tool->output;
    if (seen->input_validity != VALIDITY_VALID)
        return;
    if (verdict == VERDICT_ACCEPTED && output.size > 0 && !bytes_equal(output, seen->input))
        seen->output_check = validate(examiner, OUTPUT_VALIDATOR, output, seen->environment);
    // A pass may crash on what an earlier one broke. A hang is too slow to run again.
    bool has_crashed =
        verdict_is_crash(verdict) && verdict != VERDICT_TIMEOUT && verdict != VERDICT_OUT_OF_MEMORY;
    Witness *optimizer = &examiner->witnesses[OWN_OPTIMIZER];
    if (!(has_crashed || outcome_is(seen->output_check, VERDICT_REJECTED)) ||
        !witness_subject(optimizer))
        return;
    ToolRequest request = examiner_own_request(examiner);
    guilty_pass_find(optimizer, &examiner->witnesses[SPARE_VALIDATOR], &request, examiner->patience,
                     seen);
}

void examiner_observe_tool(Examiner *examiner, Observation *seen) {
    if (seen->language == LANGUAGE_SPIRV) {
        observe_consumer(examiner, seen);
    } else {
        seen->tool = examiner_run_subject(examiner);
        seen->input_validity = seen->tool->input_validity;
    }
    if (examiner->emits_spirv)
        check_output(examiner, seen);
    if (!verdict_is_crash(seen->tool->verdict) &&
        (seen->consumer_check || seen->reassembly ||
         outcome_is(seen->output_check, VERDICT_REJECTED)))
        examiner_compare_features(examiner, &examiner->witnesses[INPUT_VALIDATOR], seen);
}
