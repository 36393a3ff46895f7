#include "oracles/wrong_code/wrong_pass.h"

#include "oracles/guilty_pass.h"
#include "oracles/profile.h"

// The observation's pair holds the right result.
typedef struct {
    RunPair *runs;
    const Miscompilation *difference;
} Bisection;

// A pass that leaves the value open has lost it, even if only a later one fills in another.
static bool has_lost_result(void *context, Bytes module, bool is_final) {
    (void)is_final;
    const Bisection *bisection = context;
    ModuleRun *run = &bisection->runs->output;
    module_run_load(run, module);
    module_run_invoke(run, &bisection->difference->request);
    const PortWrite *write = write_to(&run->invocation, &bisection->difference->first.port);
    return invocation_compare(&bisection->runs->original.invocation, &run->invocation).result !=
               COMPARISON_SAME ||
           (write && write->value.certainty > VALUE_EITHER_ZERO);
}

static GuiltyPass bisect(const Observation *observation, const Miscompilation *difference,
                         uint32_t skipped) {
    Bisection bisection = {observation->runs, difference};
    module_run_load(&observation->runs->original, difference->original);
    module_run_invoke(&observation->runs->original, &difference->request);
    return guilty_pass_find(observation, skipped, has_lost_result, &bisection);
}

static bool is_intended(const Observation *observation, const GuiltyPass *guilty) {
    const IntendedChange *change = observation->profile->intended_change(guilty->name);
    if (!change)
        return false;
    Module before = {0}, after = {0};
    module_parse(&before, guilty->before);
    module_parse(&after, guilty->after);
    bool is_kept = !change->was_made || change->was_made(&before, &after);
    module_free(&before);
    module_free(&after);
    if (is_kept)
        comparison_note_intended_change(observation, guilty->name, change);
    return is_kept;
}

// A pass may make a float inexact, and the passes after it may then choose its value.
static const Miscompilation *difference_after(const Observation *observation,
                                              const Miscompilation *difference,
                                              const GuiltyPass *guilty) {
    RunPair *runs = observation->runs;
    module_run_load(&runs->output, guilty->after);
    module_run_invoke(&runs->output, &difference->request);
    const Miscompilation *found =
        miscompilation_create(observation->arena, &difference->request, &runs->original.invocation,
                              &runs->output.invocation);
    if (found)
        return found;
    if (invocation_is_complete(&runs->output.invocation))
        comparison_note_obstacle(observation, "output: a pass makes the result inexact");
    else
        comparison_note_stop(observation, "output: ", &runs->output.invocation.stop);
    return NULL;
}

static bool has_right_value(const Invocation *invocation, const Miscompilation *difference) {
    const PortWrite *write = write_to(invocation, &difference->first.port);
    return write && write->value.certainty == VALUE_EXACT &&
           write->value.bits == difference->first.right.bits;
}

static WrongPass convict(const Observation *observation, Miscompilation *difference,
                         const GuiltyPass *guilty) {
    if (!guilty->name)
        return (WrongPass){difference, .name = ""};
    const Miscompilation *after_guilty = difference_after(observation, difference, guilty);
    if (!after_guilty)
        return (WrongPass){0};
    // What a later pass changes, on purpose or by a fault of its own, must not improve the rank, or
    // reduction would keep that pass.
    if (flags_intend_change(observation) ||
        has_right_value(&observation->runs->output.invocation, difference)) {
        difference->symptom = after_guilty->symptom;
        comparison_note_verdict(observation);
    }
    difference->before_culprit = guilty->before;
    difference->after_culprit = guilty->after;
    return (WrongPass){difference, .name = guilty->name};
}

// The passes that follow must keep what the module computes then.
static WrongPass find_after_changes(const Observation *observation, Bytes output) {
    ComparisonNote intended = *observation->comparison;
    const char *flags = observation->profile->flags_through_changes(observation);
    const Outcome *changed = run_first_passes(observation, observation->input, flags, ALL_PASSES);
    Miscompilation *difference =
        outcome_is(changed, VERDICT_ACCEPTED) && !bytes_equal(changed->output, output)
            ? wrong_code_compare(observation, changed->output, output, false)
            : NULL;
    if (!difference) {
        *observation->comparison = intended;
        return (WrongPass){0};
    }
    GuiltyPass guilty = bisect(observation, difference, changed->position);
    WrongPass wrong = convict(observation, difference, &guilty);
    wrong.flags_of_original = flags;
    return wrong;
}

WrongPass wrong_pass_find(const Observation *observation, Miscompilation *difference) {
    GuiltyPass guilty = bisect(observation, difference, 0);
    if (guilty.name ? is_intended(observation, &guilty) : flags_intend_change(observation))
        return find_after_changes(observation, difference->output);
    return convict(observation, difference, &guilty);
}
