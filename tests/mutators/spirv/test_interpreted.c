// The interpreter on what the mutators write.
#include "spirv/interpreter/comparison.h"
#include "spirv/interpreter/inputs.h"
#include "tests/mutators/spirv/mutants.h"

#include <criterion/criterion.h>

enum { PROGRAMS = 300, MUTANTS = 4000, MUTATIONS_IN_A_ROW = 8 };

static StopCause run_on(Interpreter *interpreter, size_t input_index, bool wants_trace,
                        Invocation *invocation) {
    InputWords input;
    input_standard(interpreter, input_index, &input);
    interpreter_run(interpreter, interpreter_entry(interpreter, 0),
                    &(RunOptions){input_words(&input), .wants_trace = wants_trace}, invocation);
    return invocation->stop.cause;
}

Test(interpreted, seven_generated_programs_in_ten_get_a_verdict) {
    Mutator *mutator = spirv_mutator();
    Interpreter *interpreter = interpreter_create();
    Invocation invocation = {0};
    Random random = {11};
    Mutant parent = {0}, program = {0};
    unsigned counts[CAUSE_COUNT] = {0};
    for (unsigned i = 0; i < PROGRAMS; i++) {
        cr_assert(mutate_once(mutator, mutation_named(mutator, "program-new"), &parent, &parent,
                              &random, &program));
        interpreter_load(interpreter, buffer_bytes(&program.bytes));
        StopCause cause = run_on(interpreter, 0, false, &invocation);
        counts[cause]++;
        if (cause == CAUSE_MALFORMED)
            cr_expect_neq(validate_mutant(&program)->verdict, VERDICT_ACCEPTED,
                          "a valid program is called malformed at %s", invocation.stop.operation);
    }
    Buffer causes = {0};
    for (StopCause cause = 0; cause < CAUSE_COUNT; cause++)
        buffer_printf(&causes, " %s=%u", stop_cause_name(cause), counts[cause]);
    cr_expect_geq(counts[CAUSE_NONE], PROGRAMS * 7 / 10, "%s", buffer_text(&causes));
    buffer_free(&causes);
    buffer_free(&program.bytes);
    invocation_free(&invocation);
    interpreter_free(interpreter);
}

// The second run follows one on other words, and is traced.
static StopCause expect_repeatable(Interpreter *interpreter, size_t input, Invocation runs[2]) {
    StopCause cause = run_on(interpreter, input, false, &runs[0]);
    run_on(interpreter, input + 1, false, &runs[1]);
    cr_assert_eq(run_on(interpreter, input, true, &runs[1]), cause);
    cr_assert_eq(runs[0].steps, runs[1].steps);
    cr_assert_eq(invocation_compare(&runs[0], &runs[1]).result,
                 cause == CAUSE_NONE ? COMPARISON_SAME : COMPARISON_NO_VERDICT);
    return cause;
}

Test(interpreted, any_mutant_stops_safely_and_repeats) {
    Mutator *mutator = spirv_mutator();
    Seeds seeds = seeds_load();
    Interpreter *interpreter = interpreter_create();
    Invocation runs[2] = {0};
    Random random = {12};
    Mutant parent = {0}, mutant = {0};
    Buffer bytes = {0};
    unsigned counts[CAUSE_COUNT] = {0};
    for (unsigned i = 0; i < MUTANTS; i++) {
        const Mutant *seed = &seeds.items[random_below(&random, seeds.count)];
        bool starts_over = i % MUTATIONS_IN_A_ROW == 0;
        size_t mutation = starts_over && random_one_in(&random, 2)
                              ? mutation_named(mutator, "program-new")
                              : random_below(&random, mutator->mutation_count);
        if (!mutate_once(mutator, mutation, starts_over ? seed : &parent, seed, &random, &mutant))
            continue;
        if (random_one_in(&random, 4))
            corrupt(&mutant.bytes, &random);
        interpreter_load(interpreter, buffer_bytes(&mutant.bytes));
        counts[expect_repeatable(interpreter, i % (STANDARD_INPUT_COUNT - 1), runs)]++;
        if (interpreter_resource_count(interpreter))
            interpreter_initial_bytes(interpreter, 0, 0, WORDS(1), &bytes);
        mutants_swap(&parent, &mutant);
    }
    cr_expect_gt(counts[CAUSE_NONE], MUTANTS / 20);
    cr_expect_gt(counts[CAUSE_MALFORMED], MUTANTS / 100);
    buffer_free(&bytes);
    buffer_free(&parent.bytes);
    buffer_free(&mutant.bytes);
    invocation_free(&runs[0]);
    invocation_free(&runs[1]);
    interpreter_free(interpreter);
    seeds_free(&seeds);
}
