#include "campaign/findings/reduce.h"

#include "base/clock.h"
#include "campaign/findings/single_pass.h"
#include "campaign/interrupt.h"
#include "oracles/wrong_code/second_opinion.h"

enum { ROUNDS_MAX = 3, RUNS_OF_A_HANG = 3 };

typedef struct {
    Observer *observer;
    const ReduceGoal *goal;
    unsigned rank; // the best so far
    ReduceLimit limit;
    RunMode mode;
    const InputFeature *barred; // no candidate may have it
    size_t tries;
    bool was_stopped;
    bool suits_driver;
} Reduction;

ReduceGoal reduce_goal(const RunResult *run_result, const Fault *fault) {
    const Observation *seen = &run_result->observation;
    return (ReduceGoal){*fault, seen->input_validity == VALIDITY_VALID,
                        seen->tool->verdict == VERDICT_TIMEOUT};
}

// Once a driver can give a second opinion on wrong code, no later step may take that away.
static bool keeps_second_opinion(Reduction *reduction, const Observation *seen,
                                 const Fault *fault) {
    if (fault->miscompilation && second_opinion_allows(seen, fault->miscompilation))
        return reduction->suits_driver = true;
    return !reduction->suits_driver;
}

static bool stays_regression(const ReduceGoal *goal, const Fault *fault) {
    return goal->fault.on_baseline != ANSWER_NO || (fault && fault->on_baseline == ANSWER_NO);
}

static bool shows_goal(Reduction *reduction, Bytes input, RunMode mode) {
    const ReduceGoal *goal = reduction->goal;
    const RunResult *run_result = observer_run(reduction->observer, input, mode);
    const Observation *seen = &run_result->observation;
    if (goal->is_valid && seen->input_validity != VALIDITY_VALID)
        return false;
    // A short limit may run out before the loop that hangs is reached.
    if (goal->is_hang && mode == RUN_QUICK)
        return seen->tool->verdict == VERDICT_TIMEOUT &&
               stays_regression(goal, fault_list_first(&run_result->faults));
    const Fault *fault = fault_list_find(&run_result->faults, goal->fault.id);
    if (!fault || !stays_regression(goal, fault) || fault->rank > reduction->rank ||
        !keeps_second_opinion(reduction, seen, fault))
        return false;
    reduction->rank = fault->rank;
    return true;
}

static bool must_stop(Reduction *reduction) {
    const ReduceLimit *limit = &reduction->limit;
    reduction->was_stopped = (limit->tries && reduction->tries++ >= limit->tries) ||
                             (limit->deadline > 0 && clock_now() > limit->deadline) ||
                             interrupt_count() > 0;
    return reduction->was_stopped;
}

static ShrinkAnswer test_candidate(void *context, Bytes candidate) {
    Reduction *reduction = context;
    if (must_stop(reduction))
        return SHRINK_STOP;
    if (reduction->barred && input_feature_find(reduction->barred, candidate, NULL))
        return SHRINK_REJECT;
    return candidate.size && shows_goal(reduction, candidate, reduction->mode) ? SHRINK_ACCEPT
                                                                               : SHRINK_REJECT;
}

static bool take_if_shown(Reduction *reduction, const Buffer *candidate, Buffer *input) {
    bool is_shown = test_candidate(reduction, buffer_bytes(candidate)) == SHRINK_ACCEPT;
    if (is_shown)
        buffer_assign(input, buffer_bytes(candidate));
    return is_shown;
}

// Returns whether the input changed.
static bool isolate_pass(Reduction *reduction, Buffer *input) {
    const Profile *profile = observer_subject(reduction->observer)->target->profile;
    if (!profile || !profile->flags_with_passes || must_stop(reduction))
        return false;
    const RunResult *run_result =
        observer_run(reduction->observer, buffer_bytes(input), reduction->mode);
    const Fault *fault = fault_list_find(&run_result->faults, reduction->goal->fault.id);
    BufferList candidates = {0};
    if (fault)
        single_pass_candidates(&run_result->observation, fault, &candidates);
    bool has_changed = false;
    for (size_t i = 0; !has_changed && i < candidates.count; i++)
        has_changed = take_if_shown(reduction, &candidates.items[i], input);
    buffer_list_free(&candidates);
    return has_changed;
}

// Undoes those features with one of these roles that the fault does not need. Returns whether any
// went.
static bool make_ordinary(Reduction *reduction, unsigned roles, Buffer *input) {
    Language language = observer_subject(reduction->observer)->target->language;
    Buffer ordinary = {0};
    bool has_changed = false;
    for (const InputFeature *const *each = input_features(language); *each; each++)
        has_changed |= ((*each)->roles & roles) && input_feature_can_be_undone(*each) &&
                       input_feature_undo(*each, buffer_bytes(input), &ordinary) &&
                       take_if_shown(reduction, &ordinary, input);
    buffer_free(&ordinary);
    return has_changed;
}

// One pass is far quicker to run than a recipe, so that is tried first, and again on the small
// module. Invalid input has no ordinary form.
static void simplify(Reduction *reduction, InputMutator *input_mutator, Buffer *input) {
    unsigned first = reduction->goal->is_valid ? INPUT_FEATURE_GOES_FIRST : 0;
    unsigned last = reduction->goal->is_valid ? INPUT_FEATURE_GOES_LAST : 0;
    isolate_pass(reduction, input);
    for (unsigned round = 1;; round++) {
        input_mutator_shrink(input_mutator, input, SHRINK_THOROUGH, test_candidate, reduction);
        bool has_fewer_passes = round < ROUNDS_MAX && isolate_pass(reduction, input);
        if (!(round == 1 && make_ordinary(reduction, first, input)) && !has_fewer_passes)
            break;
    }
    make_ordinary(reduction, last, input);
}

static const InputFeature *misleading_feature_gained(Language language, Bytes before, Bytes after) {
    for (const InputFeature *const *each = input_features(language); *each; each++)
        if (((*each)->roles & INPUT_FEATURE_MISLEADS) && input_feature_find(*each, after, NULL) &&
            !input_feature_find(*each, before, NULL))
            return *each;
    return NULL;
}

// Such a feature lets more go, and can mostly be undone afterwards, so it is barred only on a
// second try.
static void simplify_without_misleading(Reduction *reduction, InputMutator *input_mutator,
                                        Bytes input, Buffer *smaller) {
    Language language = observer_subject(reduction->observer)->target->language;
    buffer_assign(smaller, input);
    simplify(reduction, input_mutator, smaller);
    const InputFeature *gained = misleading_feature_gained(language, input, buffer_bytes(smaller));
    if (!gained || reduction->was_stopped)
        return;
    reduction->barred = gained;
    reduction->rank = reduction->goal->fault.rank;
    buffer_assign(smaller, input);
    simplify(reduction, input_mutator, smaller);
}

// Where a hang is interrupted is a matter of chance, and so is its id.
static bool shows_goal_in_full(Reduction *reduction, Bytes input) {
    for (unsigned runs = reduction->goal->is_hang ? RUNS_OF_A_HANG : 1; runs > 0; runs--)
        if (shows_goal(reduction, input, RUN_FULL))
            return true;
    return false;
}

// False if the result does not hold up in a fresh process. `input` is then unchanged.
static bool shrink_with(Reduction *reduction, InputMutator *input_mutator, RunMode mode,
                        Buffer *input) {
    Buffer smaller = {0};
    reduction->mode = mode;
    simplify_without_misleading(reduction, input_mutator, buffer_bytes(input), &smaller);
    reduction->rank = reduction->goal->fault.rank;
    bool holds = bytes_equal(buffer_bytes(&smaller), buffer_bytes(input)) ||
                 shows_goal_in_full(reduction, buffer_bytes(&smaller));
    if (holds)
        buffer_assign(input, buffer_bytes(&smaller));
    buffer_free(&smaller);
    return holds;
}

bool reduce_input(Observer *observer, InputMutator *input_mutator, const ReduceGoal *goal,
                  ReduceLimit limit, Buffer *input) {
    Reduction reduction = {
        .observer = observer, .goal = goal, .rank = goal->fault.rank, .limit = limit};
    // A reused worker is much faster, but some faults need a fresh process or the full limits.
    bool is_done = shows_goal(&reduction, buffer_bytes(input), RUN_QUICK) &&
                   shrink_with(&reduction, input_mutator, RUN_QUICK, input);
    if (!is_done && !goal->is_hang)
        shrink_with(&reduction, input_mutator, RUN_FULL, input);
    return !reduction.was_stopped;
}
