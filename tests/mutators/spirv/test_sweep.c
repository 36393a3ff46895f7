// word-sweep goes through the instructions of the modules that the tool has accepted.
#include "spirv/module.h"
#include "tests/mutators/spirv/modules.h"
#include "tests/mutators/spirv/mutants.h"

#include <criterion/criterion.h>

// More than the queue of BUSY_SHADER holds.
enum { TRIES = 1000, ADDITION_LENGTH = 4, LENGTHS = ADDITION_LENGTH + 2 };

typedef struct {
    size_t count;            // of the mutants with an OpIAdd, which their parent lacks
    size_t lengths[LENGTHS]; // by its number of operands
} Additions;

static Additions sweep_after_learning(MutationFeedback feedback) {
    Mutator *mutator = spirv_mutator();
    Mutant learnt = mutant_of_text(BUSY_SHADER, ""), parent = mutant_of_text(EMPTY_SHADER, "");
    Mutant none = {0}, mutant = {0};
    feedback.message = feedback.environment = "";
    mutator->learn(mutator, buffer_bytes(&learnt.bytes), &feedback);
    size_t sweep = mutation_named(mutator, "word-sweep");
    Additions additions = {0};
    Module module = {0};
    Random random = {1};
    for (int i = 0; i < TRIES; i++) {
        if (!mutate_once(mutator, sweep, &parent, &none, &random, &mutant))
            continue;
        module_parse(&module, buffer_bytes(&mutant.bytes));
        const Instruction *addition = module_find(&module, SpvOpIAdd);
        additions.count += addition != NULL;
        if (addition && addition->count < LENGTHS)
            additions.lengths[addition->count]++;
    }
    module_free(&module);
    buffer_free(&learnt.bytes);
    buffer_free(&parent.bytes);
    buffer_free(&mutant.bytes);
    return additions;
}

static const MutationFeedback ACCEPTED = {.valid = true, .is_accepted = true, .kept = true};

Test(sweep, gives_an_instruction_each_wrong_length_once) {
    Additions additions = sweep_after_learning(ACCEPTED);
    for (size_t length = 0; length < LENGTHS; length++)
        if (length != ADDITION_LENGTH)
            cr_expect_eq(additions.lengths[length], 1, "%zu operands", length);
}

Test(sweep, takes_no_form_twice) {
    cr_expect_gt(sweep_after_learning(ACCEPTED).count, 0);
    cr_expect_eq(sweep_after_learning(ACCEPTED).count, 0);
}

Test(sweep, leaves_out_a_module_that_the_tool_refuses) {
    cr_expect_eq(sweep_after_learning((MutationFeedback){.valid = true, .kept = true}).count, 0);
}
