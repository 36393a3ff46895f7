#include "harness/observe/checked_run.h"

static const Outcome *run_subject(CheckedRun *run, const Observation *seen) {
    ToolRequest request = {.input = seen->input, .settings = run->settings};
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

static void consult_checker(CheckedRun *run, Observation *seen) {
    module_parse(&run->module, seen->input);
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
        consult_checker(run, seen);
}

static const char *objection_to_input(const Observation *seen) {
    if (seen->breach)
        return seen->breach->requirement;
    return seen->input_check ? seen->input_check->message : seen->problem->text;
}

static void run_consumer(CheckedRun *run, Observation *seen) {
    seen->input_check =
        observation_validate(seen, seen->input, seen->environment, seen->input_flags);
    seen->input_validity = seen->input_check ? seen->input_check->input_validity : VALIDITY_UNKNOWN;
    if (seen->input_validity == VALIDITY_VALID)
        consult_checker(run, seen);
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
