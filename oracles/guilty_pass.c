#include "oracles/guilty_pass.h"

#include "base/text.h"
#include "oracles/profile.h"

static const char NO_PASS[] = "a mere load and save";

// The adapter takes the number of passes to run as its extra input.
const Outcome *run_first_passes(const Observation *observation, Bytes module, const char *flags,
                                uint32_t count) {
    ReferenceTool *optimizer = observation_reference(observation, ROLE_PASS_RUNNER);
    ReferenceRequest request = {module, observation->environment, flags,
                                .extra = {(const uint8_t *)&count, sizeof count}};
    return optimizer ? optimizer->run(optimizer, &request) : NULL;
}

static const Outcome *run_prefix(const Observation *observation, uint32_t count) {
    return run_first_passes(observation, observation->input, observation->flags, count);
}

// A module may be unfit to be written after one pass, and be mended by a later one. Returns after
// how many passes it is sound again, or 0 if it never is.
static uint32_t next_sound_prefix(const Observation *observation, uint32_t after, uint32_t total,
                                  FaultTest *has_fault, void *context) {
    if (observation->tool->verdict != VERDICT_ACCEPTED)
        return 0;
    for (uint32_t count = after + 1; count < total; count++) {
        const Outcome *outcome = run_prefix(observation, count);
        if (outcome_is(outcome, VERDICT_ACCEPTED))
            return has_fault(context, outcome->output, false) ? 0 : count;
    }
    return 0;
}

// NOLINTNEXTLINE(misc-no-recursion): each call skips more of the passes.
GuiltyPass guilty_pass_find(const Observation *observation, uint32_t skipped, FaultTest *has_fault,
                            void *context) {
    const Outcome *sound = run_prefix(observation, skipped), *faulty = NULL;
    if (!outcome_is(sound, VERDICT_ACCEPTED))
        return (GuiltyPass){.asserting = outcome_is(sound, VERDICT_ASSERTION) ? NO_PASS : NULL};
    uint32_t total = sound->position, sound_after = skipped, faulty_after = total + 1;
    if (has_fault(context, sound->output, skipped >= total))
        return (GuiltyPass){NO_PASS, observation->input, .after = sound->output};
    while (faulty_after - sound_after > 1) {
        // The whole list is known to be faulty, so it runs only if its last pass is guilty.
        uint32_t end = faulty_after > total ? total : faulty_after;
        uint32_t middle = end - sound_after > 1 ? (sound_after + end) / 2 : end;
        const Outcome *outcome = run_prefix(observation, middle);
        if (outcome_is(outcome, VERDICT_ACCEPTED) &&
            !has_fault(context, outcome->output, middle == total)) {
            sound = outcome;
            sound_after = middle;
        } else {
            faulty = outcome;
            faulty_after = middle;
        }
    }
    if (!faulty)
        return (GuiltyPass){0};
    if (faulty->verdict == VERDICT_ACCEPTED)
        return (GuiltyPass){faulty->stage, sound->output, .after = faulty->output};
    uint32_t mended = next_sound_prefix(observation, faulty_after, total, has_fault, context);
    if (mended)
        return guilty_pass_find(observation, mended, has_fault, context);
    return (GuiltyPass){.asserting = faulty->verdict == VERDICT_ASSERTION ? faulty->stage : NULL};
}

typedef struct {
    const Observation *observation;
    const Outcome *rejection; // the latest
} Validation;

// The validator can crash while it quotes the line of source that a complaint is about.
static const Outcome *validate_without_lines(const Observation *observation, Bytes module,
                                             const char *flags) {
    const Outcome *stripped = run_first_passes(
        observation, module,
        observation->profile->flags_with_passes(observation, "--strip-nonsemantic"), ALL_PASSES);
    return outcome_is(stripped, VERDICT_ACCEPTED)
               ? observation_validate(observation, stripped->output, observation->environment,
                                      flags)
               : NULL;
}

// Before the last pass, a module need only be as valid as the input. A validator that accepted the
// input and now crashes has most likely met something invalid, and dies while it words that.
static bool is_invalid(void *context, Bytes module, bool is_final) {
    Validation *validation = context;
    const Observation *observation = validation->observation;
    const char *flags = is_final ? observation->output_flags : observation->input_flags;
    const Outcome *check =
        observation_validate(observation, module, observation->environment, flags);
    bool has_crashed = check && verdict_is_crash(check->verdict);
    if (has_crashed)
        check = validate_without_lines(observation, module, flags);
    if (outcome_is(check, VERDICT_REJECTED))
        validation->rejection = check;
    return has_crashed || outcome_is(check, VERDICT_REJECTED);
}

// A list may crash wherever it is cut short, and its guilty pass still show the fault alone.
static const char *pass_invalidating_alone(Validation *validation) {
    const Observation *observation = validation->observation;
    const Outcome *loaded = run_prefix(observation, 0);
    for (uint32_t count = outcome_is(loaded, VERDICT_ACCEPTED) ? loaded->position : 0; count > 1;
         count--) {
        const Outcome *prefix = run_prefix(observation, count);
        if (!prefix || !*prefix->stage) // it names its last pass even if it crashes
            return NULL;
        const char *flags = observation->profile->flags_with_passes(observation, prefix->stage);
        const Outcome *alone = run_first_passes(observation, observation->input, flags, ALL_PASSES);
        if (outcome_is(alone, VERDICT_ACCEPTED) && is_invalid(validation, alone->output, true))
            return prefix->stage;
    }
    return NULL;
}

InvalidatingPass invalidating_pass_find(const Observation *observation) {
    if (observation->input_validity != VALIDITY_VALID)
        return (InvalidatingPass){0};
    Validation validation = {observation, NULL};
    GuiltyPass pass = guilty_pass_find(observation, 0, is_invalid, &validation);
    if (!pass.name && observation->tool->verdict == VERDICT_ACCEPTED)
        pass.name = pass_invalidating_alone(&validation);
    return (InvalidatingPass){pass.name, pass.name ? validation.rejection : NULL, pass.asserting};
}

void fault_set_culprit(Fault *fault, const char *pass) {
    TEXT_FORMAT(fault->culprit, "%.*s", (int)strcspn(pass, "="), pass);
}
