#include "base/memory.h"
#include "mutators/schedule.h"

#include <criterion/criterion.h>

enum { KEEP, BREAK, RARE, SPLICE, PICKS = 200000 };

static const Mutation mutations[] = {
    [KEEP] = {.weight = 5, .preserving = true},
    [BREAK] = {.weight = 30},
    [RARE] = {.weight = 10},
    [SPLICE] = {.weight = 5, .preserving = true, .needs_donor = true},
};
static const Mutator mutator = {.mutations = mutations, .mutation_count = COUNT_OF(mutations)};

static Schedule *schedule;

static void create(void) {
    schedule = schedule_create(&mutator, &(MutationMix){.preserving_percent = 20});
}

static void destroy(void) {
    schedule_destroy(schedule);
}

TestSuite(schedule, .init = create, .fini = destroy);

static double percent_of(size_t mutation, bool have_donor) {
    Random random = {1};
    unsigned count = 0;
    for (unsigned i = 0; i < PICKS; i++)
        count += schedule_pick(schedule, &random, have_donor) == mutation;
    return 100.0 * count / PICKS;
}

Test(schedule, starts_with_the_mix_and_the_weights) {
    cr_assert_float_eq(percent_of(KEEP, true), 10, 0.3);
    cr_assert_float_eq(percent_of(BREAK, true), 60, 0.3);
    cr_assert_float_eq(percent_of(RARE, true), 20, 0.3);
    cr_assert_eq(percent_of(SPLICE, false), 0);
}

Test(schedule, moves_towards_what_yields_and_starves_nothing) {
    Random random = {1};
    for (unsigned i = 0; i < PICKS; i++) {
        size_t mutation = schedule_pick(schedule, &random, true);
        schedule_record(schedule, mutation,
                        &(MutationResult){.applied = true, .new_blocks = mutation == RARE});
    }
    cr_assert_gt(percent_of(RARE, true), 50);
    cr_assert_gt(percent_of(KEEP, true), 0.3);
}

Test(schedule, a_mutation_that_only_crashes_the_tool_is_drawn_less) {
    Random random = {1};
    for (unsigned i = 0; i < PICKS; i++) {
        size_t mutation = schedule_pick(schedule, &random, true);
        schedule_record(schedule, mutation,
                        &(MutationResult){.applied = true,
                                          .crashed = mutation == BREAK,
                                          .new_blocks = i % 100 == 0});
    }
    cr_assert_lt(percent_of(BREAK, true), percent_of(RARE, true));
}
