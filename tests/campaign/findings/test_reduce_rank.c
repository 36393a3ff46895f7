// Reduction never trades a fault for a smaller one of worse rank.
#include "campaign/findings/reduce.h"
#include "tests/support/tools.h"

#include <criterion/criterion.h>

// The backend crashes on the linkage. The declaration is a builtin only where size_t has 32 bits,
// so the input is doubtful without its flag.
#define FLAG "; spvhound-settings: -mtriple=spirv32-unknown-unknown\n"
#define MODULE                                                                                     \
    "declare <4 x float> @_Z6vload4jPKf(i32, ptr)\n"                                               \
    "define available_externally spir_func void @f() {\n  ret void\n}\n"

static Fault fault_of(Observer *observer, Bytes input) {
    const RunResult *result = observer_run(observer, input, RUN_FULL);
    cr_assert_gt(result->faults.count, 0);
    return *fault_list_first(&result->faults);
}

Test(reduce, keeps_the_rank_wherever_it_stops) {
    Subject subject = require_subject("llc@22");
    Error error;
    Observer *observer = observer_open(&subject, false, &error);
    cr_assert(observer, "%s", error.text);
    InputMutator *mutator = input_mutator_open(&subject, &error);
    cr_assert(mutator, "%s", error.text);
    Bytes original = bytes_of_text(FLAG MODULE);
    Fault fault = fault_of(observer, original);
    Fault doubted = fault_of(observer, bytes_of_text(MODULE));
    cr_assert_str_eq(doubted.id, fault.id);
    cr_assert_gt(doubted.rank, fault.rank);
    ReduceGoal goal = reduce_goal(observer_run(observer, original, RUN_FULL), &fault);

    for (size_t tries = 0; tries <= 2; tries++) {
        Buffer input = {0};
        buffer_assign(&input, original);
        bool finished =
            reduce_input(observer, mutator, &goal, (ReduceLimit){.tries = tries}, &input);
        cr_expect_eq(fault_of(observer, buffer_bytes(&input)).rank, fault.rank, "%zu tries", tries);
        cr_expect(tries > 0 || (finished && input.size < original.size / 2));
        buffer_free(&input);
    }
    input_mutator_close(mutator);
    observer_close(observer);
}
