#include "harness/observe/checked_run.h"
#include "harness/observe/references.h"
#include "spirv/bundle.h"

// While fuzzing, an adapter then spares itself the stock tool's own check of the input.
static bool is_validated_by_own_build(const CheckedRun *run, const Observation *seen) {
    const ReferenceTool *own = observation_reference(seen, ROLE_OWN_VALIDATOR);
    return run->mode == RUN_QUICK && seen->input_validity == VALIDITY_VALID && own &&
           text_equal(reference_subject(observation_reference(seen, ROLE_VALIDATOR))->build.library,
                      reference_subject(own)->build.library);
}

static const Outcome *run_subject(CheckedRun *run, const Observation *seen) {
    ToolRequest request = {.input = seen->input,
                           .settings = run->settings,
                           .is_validated = is_validated_by_own_build(run, seen)};
    const Outcome *outcome = runner_run(run->runner, &request, run->mode);
    if (outcome->did_not_run)
        fail(seen->problem, "%s@%s could not run: %s", seen->target, seen->build, outcome->message);
    return outcome;
}

static const Outcome *gate(CheckedRun *run, const char *message) {
    Coverage *coverage = runner_coverage(run->runner);
    if (coverage)
        coverage_begin_run(coverage);
    run->gated = OUTCOME_ACCEPTED;
    run->gated.verdict = VERDICT_GATED;
    run->gated.message = message;
    return &run->gated;
}

static void consult_checker(CheckedRun *run, Observation *seen, Bytes module) {
    module_parse(&run->module, module);
    seen->module = &run->module;
    if (checker_find_breach(&run->module, &run->breach)) {
        seen->breach = &run->breach;
        seen->input_validity = VALIDITY_INVALID;
    }
}

// The newest validator decides. While fuzzing an older one, its own rejections are taken as they
// are.
static void run_validator(CheckedRun *run, Observation *seen) {
    seen->tool = seen->input_check = run_subject(run, seen);
    Verdict verdict = seen->tool->verdict;
    if (!observation_reference(seen, ROLE_VALIDATOR)->is_subject &&
        (verdict != VERDICT_REJECTED || run->mode == RUN_FULL)) {
        const Outcome *check =
            observation_validate(seen, seen->input, seen->environment, seen->flags);
        seen->input_check = check ? check : seen->tool;
    }
    seen->input_validity = seen->input_check->input_validity;
    if (verdict == VERDICT_ACCEPTED || seen->input_validity == VALIDITY_VALID)
        consult_checker(run, seen, seen->input);
}

static const char *objection_to_input(const Observation *seen) {
    if (seen->breach)
        return seen->breach->requirement;
    return seen->input_check ? seen->input_check->message : seen->problem->text;
}

static bool is_valid_under(const Observation *seen, Bytes module, const char *flags) {
    return outcome_is(observation_validate(seen, module, seen->environment, flags),
                      VERDICT_ACCEPTED);
}

static void choose_validator_flags(CheckedRun *run, Observation *seen) {
    if (!run->target->validator_flags)
        return;
    run->input_validation.flags[0] = run->output_validation.flags[0] = '\0';
    run->target->validator_flags(run->settings, false, &run->input_validation);
    run->target->validator_flags(run->settings, true, &run->output_validation);
    seen->input_flags = run->input_validation.flags;
    seen->output_flags = run->output_validation.flags;
}

// Legalization is not sure to succeed, so output need be no more valid than the input was.
static void relax_output_flags(CheckedRun *run, const Observation *seen) {
    if (*seen->input_flags && !text_equal(seen->input_flags, seen->output_flags) &&
        !is_valid_under(seen, seen->input, seen->output_flags))
        settings_add_flag(&run->output_validation, seen->input_flags);
}

static void validate_module(CheckedRun *run, Observation *seen, Bytes module) {
    seen->input_check = observation_validate(seen, module, seen->environment, seen->input_flags);
    seen->input_validity = seen->input_check ? seen->input_check->input_validity : VALIDITY_UNKNOWN;
    if (seen->input_validity != VALIDITY_VALID)
        return;
    consult_checker(run, seen, module);
    // The checker has the strict rules alone, which a module from before legalization breaks.
    if (seen->breach && checker_is_relaxed_by(seen->input_flags) &&
        !is_valid_under(seen, module, "")) {
        seen->breach = NULL;
        seen->input_validity = VALIDITY_VALID;
    }
}

// The observation is left with the first invalid module, or else the last.
static void validate_input(CheckedRun *run, Observation *seen) {
    Bundle bundle =
        target_takes_bundles(run->target) ? bundle_split(seen->input) : (Bundle){{seen->input}, 1};
    choose_validator_flags(run, seen);
    for (size_t i = 0; i < bundle.count; i++) {
        validate_module(run, seen, bundle.modules[i]);
        if (seen->input_validity != VALIDITY_VALID)
            return;
    }
    relax_output_flags(run, seen);
}

static bool runs_invalid_input(const CheckedRun *run) {
    const Target *target = run->target;
    if (run->mode == RUN_QUICK)
        return target->loading_flags && text_equal(run->settings->flags, target->loading_flags);
    return target->skips_validation && target->skips_validation(run->settings);
}

static void run_consumer(CheckedRun *run, Observation *seen) {
    validate_input(run, seen);
    if (seen->input_validity == VALIDITY_INVALID && runs_invalid_input(run))
        seen->cares = CARES_VALID_FIRST;
    if (seen->cares == CARES_VALID_ONLY && seen->input_validity != VALIDITY_VALID) {
        seen->tool = gate(run, objection_to_input(seen));
        return;
    }
    seen->tool = run_subject(run, seen);
    // That is a finding of the validator's.
    if (verdict_is_crash(seen->tool->verdict) && text_equal(seen->tool->stage, STAGE_GATE))
        seen->tool = gate(run, "this build's validator crashes on the input");
}

void checked_run(CheckedRun *run, Observation *seen) {
    if (seen->profile->is_validator) {
        run_validator(run, seen);
    } else if (seen->language == LANGUAGE_SPIRV) {
        run_consumer(run, seen);
    } else {
        seen->tool = run_subject(run, seen);
        seen->input_validity = seen->tool->input_validity;
    }
}
