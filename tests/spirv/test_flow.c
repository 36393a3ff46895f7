#include "base/random.h"
#include "spirv/flow.h"

#include <criterion/criterion.h>

enum { BLOCKS_MAX = 12, CONDITION = 0x7fffffff };

static Module module;

static bool block_dominates(const Block *upper, const Block *lower) {
    while (lower && lower != upper)
        lower = lower->dominator;
    return lower != NULL;
}

static void release(void) {
    module_free(&module);
}

TestSuite(flow, .fini = release, .timeout = 120);

static Instruction *add(uint32_t opcode, Words operands) {
    return module_insert(&module, NULL, instruction_create(&module, opcode, operands));
}

static Instruction *start_function(void) {
    module_clear(&module, 0);
    return add(SpvOpFunction, NO_WORDS);
}

static void add_block(Id label, Id left, Id right) {
    add(SpvOpLabel, WORDS(label));
    add(SpvOpBranchConditional, WORDS(CONDITION, left, right));
}

static void reach(Id targets[][2], Id from, Id avoided, bool *reached) {
    if (from == avoided || reached[from])
        return;
    reached[from] = true;
    reach(targets, targets[from][0], avoided, reached);
    reach(targets, targets[from][1], avoided, reached);
}

Test(flow, a_block_dominates_what_cannot_be_reached_without_it) {
    Random random = {1};
    for (unsigned round = 0; round < 2000; round++) {
        Instruction *function = start_function();
        Id count = 1 + random_below(&random, BLOCKS_MAX);
        Id targets[BLOCKS_MAX + 1][2] = {0};
        for (Id label = 1; label <= count; label++) {
            targets[label][0] = 1 + random_below(&random, count);
            targets[label][1] = 1 + random_below(&random, count);
            add_block(label, targets[label][0], targets[label][1]);
        }
        Flow flow = flow_analyse(&module, function);
        bool reachable[BLOCKS_MAX + 1] = {0};
        reach(targets, 1, 0, reachable);
        for (Id upper = 1; upper <= count; upper++) {
            bool without[BLOCKS_MAX + 1] = {0};
            reach(targets, 1, upper, without);
            for (Id lower = 1; lower <= count; lower++)
                if (block_dominates(flow_block(&flow, upper), flow_block(&flow, lower)) !=
                    (upper == lower || (reachable[lower] && !without[lower])))
                    cr_assert_fail("round %u: blocks %u and %u", round, upper, lower);
        }
    }
}

Test(flow, a_long_chain_with_back_edges_needs_no_deep_stack) {
    enum { COUNT = 200000 };
    Instruction *function = start_function();
    for (Id label = 1; label <= COUNT; label++)
        add_block(label, label + 1, 1 + label / 2);
    Flow flow = flow_analyse(&module, function);
    cr_assert_eq(flow.block_count, COUNT);
    cr_assert_eq(flow_block(&flow, COUNT)->dominator, flow_block(&flow, COUNT - 1));
    cr_assert_eq(flow_block(&flow, COUNT)->successor_count, 1, "one target is no block");
}
