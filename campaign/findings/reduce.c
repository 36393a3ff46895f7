#include "campaign/findings/reduce.h"

#include "base/clock.h"
#include "campaign/interrupt.h"
#include "oracles/wrong_code/second_opinion.h"

typedef struct {
    Observer *observer;
    const ReduceGoal *goal;
    ReduceLimit limit;
    RunMode mode;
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

static bool shows_goal(Reduction *reduction, Bytes input, RunMode mode) {
    const ReduceGoal *goal = reduction->goal;
    const RunResult *run_result = observer_run(reduction->observer, input, mode);
    const Observation *seen = &run_result->observation;
    if (goal->is_valid && seen->input_validity != VALIDITY_VALID)
        return false;
    // A short limit may run out before the loop that hangs is reached.
    if (goal->is_hang && mode == RUN_QUICK)
        return seen->tool->verdict == VERDICT_TIMEOUT;
    const Fault *fault = fault_list_find(&run_result->faults, goal->fault.id);
    return fault && fault->rank <= goal->fault.rank && keeps_second_opinion(reduction, seen, fault);
}

static ShrinkAnswer test_candidate(void *context, Bytes candidate) {
    Reduction *reduction = context;
    const ReduceLimit *limit = &reduction->limit;
    reduction->was_stopped = (limit->tries && reduction->tries++ >= limit->tries) ||
                             (limit->deadline > 0 && clock_now() > limit->deadline) ||
                             interrupt_count() > 0;
    if (reduction->was_stopped)
        return SHRINK_STOP;
    return candidate.size && shows_goal(reduction, candidate, reduction->mode) ? SHRINK_ACCEPT
                                                                               : SHRINK_REJECT;
}

// False if the result does not hold up in a fresh process. `input` is then unchanged.
static bool shrink_with(Reduction *reduction, InputMutator *input_mutator, RunMode mode,
                        Buffer *input) {
    Buffer smaller = {0};
    buffer_assign(&smaller, buffer_bytes(input));
    reduction->mode = mode;
    input_mutator_shrink(input_mutator, &smaller, SHRINK_THOROUGH, test_candidate, reduction);
    bool holds = bytes_equal(buffer_bytes(&smaller), buffer_bytes(input)) ||
                 shows_goal(reduction, buffer_bytes(&smaller), RUN_FULL);
    if (holds)
        buffer_assign(input, buffer_bytes(&smaller));
    buffer_free(&smaller);
    return holds;
}

bool reduce_input(Observer *observer, InputMutator *input_mutator, const ReduceGoal *goal,
                  ReduceLimit limit, Buffer *input) {
    Reduction reduction = {.observer = observer, .goal = goal, .limit = limit};
    // A reused worker is much faster, but some faults need a fresh process or the full limits.
    bool is_done = shows_goal(&reduction, buffer_bytes(input), RUN_QUICK) &&
                   shrink_with(&reduction, input_mutator, RUN_QUICK, input);
    if (!is_done && !goal->is_hang)
        shrink_with(&reduction, input_mutator, RUN_FULL, input);
    return !reduction.was_stopped;
}
