// Runs a tool that is no validator, and has its input and its output validated.
#include "harness/observe/guilty_pass.h"
#include "harness/observe/observer_state.h"
#include "harness/targets/shim_parts/opt_link.h"
#include "oracles/noise.h"

const Settings REASSEMBLY_SETTINGS = {.flags = "--preserve-numeric-ids"};

static const Outcome *validate(Observer *observer, Role role, Bytes module,
                               const char *environment) {
    Settings settings;
    TEXT_COPY(settings.environment, environment);
    settings.flags[0] = 0;
    return witness_run(&observer->witnesses[role],
                       &(ToolRequest){.input = module, .settings = &settings}, observer->mode);
}

static const Outcome *gate(Observer *observer, const char *message) {
    Coverage *coverage = runner_coverage(observer->runner);
    if (coverage)
        coverage_begin_run(coverage);
    observer->gated = (Outcome){.verdict = VERDICT_GATED,
                                .message = message,
                                .stage = "",
                                .doubt = "",
                                .log = "",
                                .assertion_function = "",
                                .assertion_place = ""};
    return &observer->gated;
}

static const char *consumer_environment(const Observer *observer, const Observation *seen) {
    Flavour flavour = observer->subject.target->mix.flavour;
    if (observer->is_spirv_tools || flavour == FLAVOUR_ANY)
        return seen->environment;
    return flavour == FLAVOUR_KERNEL ? "opencl2.2" : "vulkan1.3";
}

static void check_for_consumer(Observer *observer, Observation *seen) {
    seen->consumer_environment = consumer_environment(observer, seen);
    seen->consumer_check =
        text_equal(seen->consumer_environment, seen->environment)
            ? seen->input_check
            : validate(observer, SPARE_VALIDATOR, seen->input, seen->consumer_environment);
}

static void reassemble(Observer *observer, Observation *seen) {
    if (settings_has_flag(&observer->result.settings, "--reorder-blocks"))
        return;
    ToolRequest request = {.input = seen->tool->output, .settings = &REASSEMBLY_SETTINGS};
    seen->reassembly = witness_run(&observer->witnesses[OWN_ASSEMBLER], &request, observer->mode);
}

static void observe_consumer(Observer *observer, Observation *seen) {
    seen->input_check = validate(observer, INPUT_VALIDATOR, seen->input, seen->environment);
    seen->input_validity = seen->input_check->input_validity;
    if (seen->input_validity == VALIDITY_VALID)
        observer_consult_checker(observer, seen);
    if (seen->cares == CARES_VALID_ONLY && seen->input_validity != VALIDITY_VALID) {
        seen->tool =
            gate(observer, seen->breach ? seen->breach->requirement : seen->input_check->message);
        return;
    }
    seen->tool = observer_run_subject(observer);
    // That is a finding of the validator's.
    if (verdict_is_crash(seen->tool->verdict) && text_equal(seen->tool->stage, STAGE_GATE))
        seen->tool = gate(observer, "this build's validator crashes on the input");
    if (seen->input_validity != VALIDITY_VALID)
        return;
    Verdict verdict = seen->tool->verdict;
    if (verdict == VERDICT_BAD_OUTPUT ||
        (verdict_is_crash(verdict) && seen->cares == CARES_VALID_ONLY) ||
        (verdict == VERDICT_REJECTED && noise_leaves_refusal(seen->tool->message)))
        check_for_consumer(observer, seen);
    if (verdict == VERDICT_ACCEPTED)
        reassemble(observer, seen);
}

static void check_output(Observer *observer, Observation *seen) {
    Verdict verdict = seen->tool->verdict;
    Bytes output = seen->tool->output;
    if (seen->input_validity != VALIDITY_VALID)
        return;
    if (verdict == VERDICT_ACCEPTED && output.size > 0 && !bytes_equal(output, seen->input))
        seen->output_check = validate(observer, OUTPUT_VALIDATOR, output, seen->environment);
    // A pass may crash on what an earlier one broke. A hang is too slow to run again.
    bool has_crashed =
        verdict_is_crash(verdict) && verdict != VERDICT_TIMEOUT && verdict != VERDICT_OUT_OF_MEMORY;
    Witness *optimizer = &observer->witnesses[OWN_OPTIMIZER];
    if (!(has_crashed || outcome_is(seen->output_check, VERDICT_REJECTED)) ||
        !witness_subject(optimizer))
        return;
    ToolRequest request = observer_own_request(observer);
    guilty_pass_find(optimizer, &observer->witnesses[SPARE_VALIDATOR], &request, observer->mode,
                     seen);
}

void observer_observe_tool(Observer *observer, Observation *seen) {
    if (seen->language == LANGUAGE_SPIRV) {
        observe_consumer(observer, seen);
    } else {
        seen->tool = observer_run_subject(observer);
        seen->input_validity = seen->tool->input_validity;
    }
    if (observer->emits_spirv)
        check_output(observer, seen);
    if (!verdict_is_crash(seen->tool->verdict) &&
        (seen->consumer_check || seen->reassembly ||
         outcome_is(seen->output_check, VERDICT_REJECTED)))
        observer_compare_features(observer, &observer->witnesses[INPUT_VALIDATOR], seen);
}
