// A construct is wrapped around a run of existing code, and phis carry the run's results to their
// users, so that every definition still dominates its uses.
#include "mutators/spirv/parts/constructs.h"

#include "mutators/spirv/editing.h"
#include "mutators/spirv/parts/branches.h"

enum { RUN_MAX = 4, ARMS_MAX = 4 };

typedef struct {
    Id type;
    Id outer;    // the id that later code knows, which a phi will define
    Id inner;    // the instruction's new id
    Id fallback; // the value on paths that skip the run
} Carried;

typedef struct {
    Instruction *end; // the first instruction after the run, which starts at the cursor
    Carried carried[RUN_MAX];
    size_t carried_count;
    Id header;
    Id merge;
} Run;

static bool can_join_run(const Module *module, const Instruction *instruction) {
    if (!instruction->next || instruction_is_merge(instruction) ||
        opcode_ends_block(instruction->opcode))
        return false;
    Id type = instruction_type(instruction);
    return !instruction_result(instruction) || id_is(module, type, SpvOpTypeVoid) ||
           type_is_plain_data(module, type);
}

static void rename_results(Builder *builder, Run *run) {
    Module *module = builder->module;
    for (Instruction *inner = builder->cursor; inner != run->end; inner = inner->next) {
        FOR_EACH_USE (use, module, inner)
            for (size_t index = 0; index < run->carried_count; index++)
                if (inner->operands[use.index] == run->carried[index].outer)
                    inner->operands[use.index] = run->carried[index].inner;
        Id type = instruction_type(inner);
        if (!instruction_result(inner) || !type_is_plain_data(module, type))
            continue;
        Carried *carried = &run->carried[run->carried_count++];
        *carried = (Carried){type, instruction_result(inner), module_new_id(module),
                             build_random_constant(builder, type)};
        inner->operands[1] = carried->inner;
    }
    module_reindex(module);
}

static bool start_run(Builder *builder, Run *run) {
    if (!builder->cursor)
        build_cursor(builder);
    if (!cursor_can_split(builder))
        return false;
    *run = (Run){.end = builder->cursor, .merge = module_new_id(builder->module)};
    for (unsigned left = random_below(builder->random, RUN_MAX + 1);
         left > 0 && can_join_run(builder->module, run->end); left--)
        run->end = run->end->next;
    rename_results(builder, run);
    run->header = hand_over_successors(builder, run->merge);
    return true;
}

// `parents[0]` ends with the run. The others skip it.
static void build_carrying_phis(Builder *builder, const Run *run, const Id *parents, size_t count) {
    Module *module = builder->module;
    for (size_t index = 0; index < run->carried_count; index++) {
        const Carried *carried = &run->carried[index];
        Instruction *phi =
            instruction_create(module, SpvOpPhi, WORDS(carried->type, carried->outer));
        for (size_t parent = 0; parent < count; parent++)
            instruction_splice(module, phi, phi->count, 0,
                               WORDS(parent ? carried->fallback : carried->inner, parents[parent]));
        module_insert(module, builder->cursor, phi);
    }
}

void build_early_exit(Builder *builder) {
    Id type = instruction_type(enclosing_function(builder->cursor));
    if (random_one_in(builder->random, 3))
        build_code(builder, SpvOpUnreachable, 0, NO_WORDS);
    else if (id_is(builder->module, type, SpvOpTypeVoid))
        build_code(builder, SpvOpReturn, 0, NO_WORDS);
    else
        build_code(builder, SpvOpReturnValue, 0, WORDS(build_undef(builder, type)));
}

// The first arm holds the run. The others are empty, or leave the function.
static void build_arms(Builder *builder, const Run *run, const Id *arms, size_t count) {
    Id parents[ARMS_MAX];
    size_t parent_count = 0;
    for (size_t index = 0; index < count; index++) {
        if (arms[index] == run->merge) {
            parents[parent_count++] = run->header;
            continue;
        }
        build_label(builder, arms[index]);
        builder->cursor = run->end;
        if (index > 0 && random_one_in(builder->random, 5)) {
            build_early_exit(builder);
        } else if (index > 1 && index + 1 < count && random_one_in(builder->random, 2)) {
            build_branch(builder, arms[index + 1]); // a case that falls through
        } else {
            build_branch(builder, run->merge);
            parents[parent_count++] = arms[index];
        }
    }
    build_label(builder, run->merge);
    build_carrying_phis(builder, run, parents, parent_count);
}

// The second arm may be the merge block itself.
static void name_arms(Builder *builder, const Run *run, Id *arms, size_t count) {
    for (size_t index = 0; index < count; index++)
        arms[index] = index == 1 && random_one_in(builder->random, 2)
                          ? run->merge
                          : module_new_id(builder->module);
    build_code(builder, SpvOpSelectionMerge, 0,
               WORDS(run->merge, random_below(builder->random, 3)));
}

bool build_selection(Builder *builder) {
    Run run;
    if (!start_run(builder, &run))
        return false;
    Id condition = build_value(builder, build_bool_type(builder));
    Id arms[2];
    name_arms(builder, &run, arms, 2);
    unsigned first = random_below(builder->random, 2);
    build_code(builder, SpvOpBranchConditional, 0, WORDS(condition, arms[first], arms[!first]));
    build_arms(builder, &run, arms, 2);
    return true;
}

bool build_switch(Builder *builder) {
    Run run;
    if (!start_run(builder, &run))
        return false;
    Shape shape = builder_random_shape(builder, SCALAR_INT);
    Id selector = build_value(builder, build_int_type(builder, shape.width, shape.is_signed));
    Id arms[ARMS_MAX];
    size_t count = 1 + random_below(builder->random, ARMS_MAX);
    size_t default_arm = count > 1;
    name_arms(builder, &run, arms, count);
    Instruction *branch = build_code(builder, SpvOpSwitch, 0, WORDS(selector, arms[default_arm]));
    for (uint32_t index = 0; index < count; index++)
        if (index != default_arm)
            instruction_splice(builder->module, branch, branch->count, 0,
                               shape.width > 32 ? WORDS(index, 0, arms[index])
                                                : WORDS(index, arms[index]));
    build_arms(builder, &run, arms, count);
    return true;
}

// Copies one element of a new array to a nearby one, so that the iterations depend on each other.
static void build_array_walk(Builder *builder, Id counter) {
    Id type = value_type(builder->module, counter);
    Id array = build_variable(builder, SpvStorageClassFunction, build_array_type(builder, type, 8));
    Id pointer_type = build_pointer_type(builder, SpvStorageClassFunction, type);
    Id places[2];
    for (size_t index = 0; index < 2; index++) {
        static const uint32_t opcodes[] = {SpvOpIAdd, SpvOpISub, SpvOpIMul};
        Id distance = build_random_constant(builder, type);
        Id position = random_one_in(builder->random, 3)
                          ? counter
                          : build_operation(builder, RANDOM_ITEM(builder->random, opcodes), type,
                                            WORDS(counter, distance));
        places[index] =
            build_operation(builder, SpvOpAccessChain, pointer_type, WORDS(array, position));
    }
    Id element = build_operation(builder, SpvOpLoad, type, WORDS(places[0]));
    build_code(builder, SpvOpStore, 0, WORDS(places[1], element));
}

// A counted loop, which tests in its header, in a block of its own, or on its back edge.
bool build_loop(Builder *builder) {
    static const uint32_t tests[] = {SpvOpSLessThan, SpvOpULessThan, SpvOpSLessThanEqual,
                                     SpvOpSGreaterThan, SpvOpINotEqual};
    enum { IN_HEADER, IN_OWN_BLOCK, ON_BACK_EDGE };
    Module *module = builder->module;
    Random *random = builder->random;
    Run run;
    if (!start_run(builder, &run))
        return false;
    unsigned test_place = random_below(random, 3);
    Id type = build_int_type(builder, random_one_in(random, 8) ? 64 : 32, random_one_in(random, 2));
    Id limit = random_one_in(random, 4) ? build_value(builder, type)
                                        : build_constant(builder, type, random_below(random, 6));
    Id header = module_new_id(module);
    Id body = module_new_id(module);
    Id latch = module_new_id(module);
    Id test = test_place == IN_OWN_BLOCK ? module_new_id(module) : body;

    build_branch(builder, header);
    build_label(builder, header);
    build_carrying_phis(builder, &run, (const Id[]){latch, run.header}, 2);
    Instruction *counter = build_code(
        builder, SpvOpPhi, type, WORDS(0, latch, build_constant(builder, type, 0), run.header));
    Instruction *merge =
        build_code(builder, SpvOpLoopMerge, 0, WORDS(run.merge, latch, random_below(random, 3)));
    if (test_place != IN_HEADER)
        build_branch(builder, test);
    if (test_place == IN_OWN_BLOCK)
        build_label(builder, test);
    Instruction *more =
        build_detached(builder, RANDOM_ITEM(random, tests), build_bool_type(builder),
                       WORDS(instruction_result(counter), limit));
    module_insert(module, test_place == IN_OWN_BLOCK ? builder->cursor : merge, more);
    if (test_place != ON_BACK_EDGE)
        build_code(builder, SpvOpBranchConditional, 0,
                   WORDS(instruction_result(more), body, run.merge));
    build_label(builder, body);

    // The run becomes the body, or else the start of the continue block.
    if (!random_one_in(random, 3)) {
        builder->cursor = run.end;
        if (random_one_in(random, 3))
            build_array_walk(builder, instruction_result(counter));
    }
    if (random_one_in(random, 4))
        build_code(builder, SpvOpBranchConditional, 0,
                   WORDS(build_undef(builder, build_bool_type(builder)), run.merge, latch));
    else
        build_branch(builder, latch);
    build_label(builder, latch);
    builder->cursor = run.end;
    Id step = build_constant(builder, type, 1 + random_below(random, 2));
    counter->operands[2] =
        build_operation(builder, SpvOpIAdd, type, WORDS(instruction_result(counter), step));
    if (test_place == ON_BACK_EDGE)
        build_code(builder, SpvOpBranchConditional, 0,
                   WORDS(instruction_result(more), header, run.merge));
    else
        build_branch(builder, header);
    build_label(builder, run.merge);
    return true;
}

bool build_random_construct(Builder *builder) {
    static bool (*const builds[])(Builder *) = {build_selection, build_switch, build_loop};
    build_cursor(builder);
    return RANDOM_ITEM(builder->random, builds)(builder);
}
