#include "campaign/reduce.h"

#include "base/clock.h"
#include "campaign/interrupt.h"

typedef struct {
    Examiner *examiner;
    const ReduceGoal *goal;
    ReduceLimit limit;
    Patience patience;
    size_t tries;
    bool was_stopped;
} Reduction;

ReduceGoal reduce_goal(const Examination *examination) {
    const Observation *seen = &examination->observation;
    return (ReduceGoal){examination->fault, seen->input_validity == VALIDITY_VALID,
                        seen->tool->verdict == VERDICT_TIMEOUT};
}

static bool shows_goal(const Reduction *reduction, Bytes input, Patience patience) {
    const ReduceGoal *goal = reduction->goal;
    const Examination *examination = examiner_run(reduction->examiner, input, patience);
    const Observation *seen = &examination->observation;
    if (goal->is_valid && seen->input_validity != VALIDITY_VALID)
        return false;
    // A short limit may run out before the loop that hangs is reached.
    if (goal->is_hang && patience == PATIENCE_QUICK)
        return seen->tool->verdict == VERDICT_TIMEOUT;
    return examination->has_fault && text_equal(examination->fault.id, goal->fault.id) &&
           examination->fault.rank <= goal->fault.rank;
}

static ShrinkAnswer test_candidate(void *context, Bytes candidate) {
    Reduction *reduction = context;
    const ReduceLimit *limit = &reduction->limit;
    reduction->was_stopped = (limit->tries && reduction->tries++ >= limit->tries) ||
                             (limit->deadline > 0 && clock_now() > limit->deadline) ||
                             interrupt_count() > 0;
    if (reduction->was_stopped)
        return SHRINK_STOP;
    return candidate.size && shows_goal(reduction, candidate, reduction->patience) ? SHRINK_ACCEPT
                                                                                   : SHRINK_REJECT;
}

// False if the result does not hold up in a fresh process. `input` is then unchanged.
static bool shrink_with(Reduction *reduction, Breeder *breeder, Patience patience, Buffer *input) {
    Buffer smaller = {0};
    buffer_assign(&smaller, buffer_bytes(input));
    reduction->patience = patience;
    breeder_shrink(breeder, &smaller, SHRINK_THOROUGH, test_candidate, reduction);
    bool holds = bytes_equal(buffer_bytes(&smaller), buffer_bytes(input)) ||
                 shows_goal(reduction, buffer_bytes(&smaller), PATIENCE_FULL);
    if (holds)
        buffer_assign(input, buffer_bytes(&smaller));
    buffer_free(&smaller);
    return holds;
}

bool reduce_input(Examiner *examiner, Breeder *breeder, const ReduceGoal *goal, ReduceLimit limit,
                  Buffer *input) {
    Reduction reduction = {.examiner = examiner, .goal = goal, .limit = limit};
    // A reused worker is much faster, but some faults need a fresh process or the full limits.
    bool is_done = shows_goal(&reduction, buffer_bytes(input), PATIENCE_QUICK) &&
                   shrink_with(&reduction, breeder, PATIENCE_QUICK, input);
    if (!is_done && !goal->is_hang)
        shrink_with(&reduction, breeder, PATIENCE_FULL, input);
    return !reduction.was_stopped;
}
