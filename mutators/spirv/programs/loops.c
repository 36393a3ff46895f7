// Counted loops, alone, nested and side by side.
#include "mutators/spirv/programs/program.h"

enum { TRIPS_MAX = 10, CARRIED_MAX = 2, ARRAY_LENGTH = 32 };

typedef enum {
    TEST_IN_HEADER,
    TEST_IN_OWN_BLOCK,
    TEST_BEFORE_BREAK, // for (;;) { if (!test) break; ... }
    TEST_AT_END,
    ONE_BLOCK, // the test is at the end, and the header is its own continue target
} LoopForm;

// What two adjacent loops must share to be fused.
typedef struct {
    LoopForm form;
    int start, step, trips;
    Id bound;
    uint32_t test;
    bool counts_in_memory;
    bool exits_if_true;
    bool subtracts_step;
    bool only_assigns;
    uint32_t control;
} Loop;

static void choose_test(Program *program, Loop *loop) {
    Random *random = program->random;
    int end = loop->start + loop->step * loop->trips;
    bool rises = loop->step > 0, is_inclusive = random_one_in(random, 3);
    bool is_unsigned = loop->start > 0 && end > 0
                           ? random_one_in(random, 4)
                           : rises && loop->start == 0 && end > 0 && random_one_in(random, 4);
    loop->exits_if_true = random_one_in(random, 8);
    // The eight orderings are consecutive: greater, greater or equal, less, less or equal.
    bool is_less = rises != loop->exits_if_true, has_equal = is_inclusive != loop->exits_if_true;
    loop->test = SpvOpUGreaterThan + 4U * is_less + 2U * has_equal + !is_unsigned;
    if (is_inclusive)
        end -= rises ? 1 : -1;
    else if (random_one_in(random, 10))
        loop->test = loop->exits_if_true ? SpvOpIEqual : SpvOpINotEqual;
    loop->bound = program_int(program, end);
    // A bound that is known only at run time stays below the constant one.
    Id unknown = program_recall(program, program->int_type);
    if (unknown && rises && !is_inclusive && loop->start == 0 && end > 0 &&
        loop->test > SpvOpINotEqual && random_one_in(random, 4)) {
        Index bound = {
            program_emit(program, SpvOpBitwiseAnd, program->int_type, WORDS(unknown, loop->bound)),
            0, end};
        program_remember_index(program, bound);
        loop->bound = bound.id;
    }
}

static Loop draw_loop(Program *program) {
    static const LoopForm loop_forms[] = {TEST_IN_OWN_BLOCK, TEST_IN_OWN_BLOCK, TEST_IN_OWN_BLOCK,
                                          TEST_IN_OWN_BLOCK, TEST_IN_HEADER,    TEST_IN_HEADER,
                                          TEST_BEFORE_BREAK, TEST_AT_END,       ONE_BLOCK};
    static const int steps[] = {1, 1, 1, 1, 1, 2, 3, -1, -1, -2};
    Random *random = program->random;
    Loop loop = {.form = PROGRAM_ITEM(program, loop_forms)};
    loop.step = RANDOM_ITEM(random, steps);
    loop.trips = 1 + (int)random_below(random, program->scope.nesting > 1 ? 3 : TRIPS_MAX);
    loop.trips -= loop.form < TEST_AT_END && loop.trips == 1 && random_one_in(random, 3);
    loop.start = random_one_in(random, 3) ? (int)random_below(random, 6) - 2 : 0;
    loop.start -= loop.step < 0 ? loop.step * loop.trips : 0;
    loop.counts_in_memory = !program->style.uses_phis;
    loop.subtracts_step = loop.step < 0 && !random_one_in(random, 4);
    loop.only_assigns = random_one_in(random, 2);
    loop.control = random_percent(random, 45) ? SpvLoopControlUnrollMask
                   : random_one_in(random, 8) ? SpvLoopControlDontUnrollMask
                                              : 0;
    choose_test(program, &loop);
    return loop;
}

typedef struct {
    Instruction *phi; // NULL if the value is kept in `variable`
    Id variable;
} Counter;

static Id read_counter(Program *program, Counter counter) {
    return counter.phi
               ? instruction_result(counter.phi)
               : program_emit(program, SpvOpLoad, program->int_type, WORDS(counter.variable));
}

typedef struct {
    Id header, latch, merge;
} Labels;

// The test ends the header of the loop, or of a selection, or just its block.
static void branch_on_test(Program *program, const Loop *loop, Id count, const Labels *labels,
                           Id stay) {
    Id leave = loop->form == TEST_BEFORE_BREAK ? module_new_id(program->module) : labels->merge;
    Id test = program_emit(program, loop->test, program->bool_type, WORDS(count, loop->bound));
    if (loop->form == TEST_IN_HEADER || loop->form == ONE_BLOCK)
        program_emit(program, SpvOpLoopMerge, 0,
                     WORDS(labels->merge, labels->latch, loop->control));
    if (loop->form == TEST_BEFORE_BREAK)
        program_emit(program, SpvOpSelectionMerge, 0, WORDS(stay, 0));
    program_emit(program, SpvOpBranchConditional, 0,
                 loop->exits_if_true ? WORDS(test, leave, stay) : WORDS(test, stay, leave));
    if (loop->form == TEST_BEFORE_BREAK) {
        program_label(program, leave);
        program_branch(program, labels->merge);
    }
}

// Of one or two dimensions. Its initializer defines it wherever the function uses it.
static void declare_array(Program *program) {
    FunctionScope *scope = &program->scope;
    Id type = random_one_in(program->random, 2) ? program->int_type : program_simple_type(program);
    for (unsigned rank = 1 + random_one_in(program->random, 3); rank > 0; rank--)
        type = build_array_type(program->builder, type, ARRAY_LENGTH);
    Place array = {build_variable(program->builder, SpvStorageClassFunction, type), type,
                   SpvStorageClassFunction, true};
    instruction_append(program->module, module_definition(program->module, array.pointer),
                       build_null(program->builder, type));
    scope->arrays[scope->array_count++] = array;
    program_remember_place(program, array);
}

static Place element(Program *program) {
    Place place = program->scope.arrays[random_below(program->random, program->scope.array_count)];
    Id operands[3] = {place.pointer};
    size_t count = 1;
    for (; id_is(program->module, place.type, SpvOpTypeArray); count++) {
        operands[count] = program_index(program, ARRAY_LENGTH).id;
        place.type = type_member(program->module, place.type, 0);
    }
    Id pointer_type = build_pointer_type(program->builder, place.storage, place.type);
    place.pointer = program_emit(program, SpvOpAccessChain, pointer_type, (Words){operands, count});
    return place;
}

// a[f(i)] = b[g(i)], perhaps with some arithmetic.
static void assign_element(Program *program) {
    Id value = program_load(program, element(program));
    Place target = element(program);
    value = program_convert(program, value, target.type);
    if (random_one_in(program->random, 2)) {
        program_remember(program, value);
        value = program_expression(program, target.type, 1);
    }
    program_store(program, target, value);
}

static void write_body(Program *program, const Loop *loop, Counter counter, const Labels *labels) {
    FunctionScope *scope = &program->scope;
    ScopeMark mark = scope->count;
    Id outer_break = scope->break_target, outer_continue = scope->continue_target;
    scope->break_target = labels->merge;
    scope->continue_target = labels->latch;
    int last = loop->start + loop->step * (loop->trips ? loop->trips - 1 : 0);
    program_remember_index(program, (Index){read_counter(program, counter),
                                            loop->step > 0 ? loop->start : last,
                                            loop->step > 0 ? last : loop->start});
    if (loop->only_assigns && loop->form != ONE_BLOCK && scope->nesting < 2 &&
        random_one_in(program->random, 3)) {
        scope->nesting++;
        program_loop(program);
        scope->nesting--;
    } else if (loop->only_assigns) {
        for (unsigned count = 1 + random_below(program->random, 3); count > 0; count--)
            assign_element(program);
    } else if (loop->form == ONE_BLOCK) {
        program->budget++;
        program_simple_statement(program);
        program_call(program, 0, 0);
    } else {
        program->budget += 2;
        scope->nesting++;
        if (random_one_in(program->random, 2))
            program_selection(program);
        scope->nesting--;
        program_block(program, 1 + random_below(program->random, 2));
    }
    scope->break_target = outer_break;
    scope->continue_target = outer_continue;
    scope->count = mark;
}

static Instruction *start_phi(Program *program, Id type, Id first, Id parent) {
    return build_code(program->builder, SpvOpPhi, type, WORDS(first, parent));
}

// Nothing may leave a continue construct.
static void write_continue_statements(Program *program, const Loop *loop) {
    FunctionScope *scope = &program->scope;
    Id outer_break = scope->break_target, outer_continue = scope->continue_target;
    bool may_return = scope->may_return;
    scope->break_target = scope->continue_target = 0;
    scope->may_return = false;
    program->budget++;
    if (random_one_in(program->random, 3))
        program_call(program, 0, 0);
    else if (loop->form != ONE_BLOCK && random_one_in(program->random, 4))
        program_selection(program);
    else
        program_simple_statement(program);
    scope->break_target = outer_break;
    scope->continue_target = outer_continue;
    scope->may_return = may_return;
}

static void write_latch(Program *program, const Loop *loop, Counter counter,
                        Instruction *const *carried, size_t carried_count, const Labels *labels) {
    ScopeMark mark = program->scope.count;
    if (!loop->only_assigns && random_one_in(program->random, 3))
        write_continue_statements(program, loop);
    Id latch = program->scope.block;
    for (size_t i = 0; i < carried_count; i++) {
        program_remember(program, instruction_result(carried[i]));
        Id next = program_expression(program, instruction_type(carried[i]), 1);
        instruction_splice(program->module, carried[i], carried[i]->count, 0, WORDS(next, latch));
    }
    Id count = read_counter(program, counter);
    Id next = program_emit(
        program, loop->subtracts_step ? SpvOpISub : SpvOpIAdd, program->int_type,
        WORDS(count, program_int(program, loop->subtracts_step ? -loop->step : loop->step)));
    if (counter.phi)
        instruction_splice(program->module, counter.phi, counter.phi->count, 0, WORDS(next, latch));
    else
        program_emit(program, SpvOpStore, 0, WORDS(counter.variable, next));
    if (loop->form >= TEST_AT_END)
        branch_on_test(program, loop, next, labels, labels->header);
    else
        program_branch(program, labels->header);
    program->scope.count = mark;
}

// Ends the header, and starts the body's first block.
static void enter_body(Program *program, const Loop *loop, Counter counter, const Labels *labels) {
    Id body = module_new_id(program->module);
    if (loop->form != TEST_IN_HEADER) {
        Id next = loop->form == TEST_AT_END ? body : module_new_id(program->module);
        program_emit(program, SpvOpLoopMerge, 0,
                     WORDS(labels->merge, labels->latch, loop->control));
        program_branch(program, next);
        if (next != body)
            program_label(program, next);
    }
    if (loop->form != TEST_AT_END)
        branch_on_test(program, loop, read_counter(program, counter), labels, body);
    program_label(program, body);
}

static void write_loop(Program *program, const Loop *loop) {
    Module *module = program->module;
    Labels labels = {.header = module_new_id(module)};
    labels.latch = loop->form == ONE_BLOCK ? labels.header : module_new_id(module);
    labels.merge = module_new_id(module);
    Id first = program_int(program, loop->start), initial[CARRIED_MAX],
       before = program->scope.block;
    size_t carried_count = loop->counts_in_memory || random_one_in(program->random, 2)
                               ? 0
                               : 1 + random_below(program->random, CARRIED_MAX);
    for (size_t i = 0; i < carried_count; i++)
        initial[i] = program_constant(program, program_simple_type(program));
    Counter counter = {0};
    if (loop->counts_in_memory) {
        counter.variable =
            build_variable(program->builder, SpvStorageClassFunction, program->int_type);
        program_emit(program, SpvOpStore, 0, WORDS(counter.variable, first));
    }
    program_branch(program, labels.header);
    program_label(program, labels.header);
    Instruction *carried[CARRIED_MAX];
    if (!loop->counts_in_memory)
        counter.phi = start_phi(program, program->int_type, first, before);
    for (size_t i = 0; i < carried_count; i++) {
        carried[i] = start_phi(program, value_type(module, initial[i]), initial[i], before);
        program_remember(program, instruction_result(carried[i]));
    }
    if (loop->form != ONE_BLOCK)
        enter_body(program, loop, counter, &labels);
    write_body(program, loop, counter, &labels);
    if (loop->form != ONE_BLOCK) {
        program_branch(program, labels.latch);
        program_label(program, labels.latch);
    }
    write_latch(program, loop, counter, carried, carried_count, &labels);
    program_label(program, labels.merge);
    if (counter.phi && random_one_in(program->random, 4))
        program_remember(program, instruction_result(counter.phi));
}

void program_loop(Program *program) {
    Loop loop = draw_loop(program);
    for (unsigned count = 1 + random_below(program->random, ARRAYS_MAX);
         loop.only_assigns && count > program->scope.array_count;)
        declare_array(program);
    write_loop(program, &loop);
    while (program->budget > 0 && random_percent(program->random, loop.only_assigns ? 55 : 15)) {
        program->budget--;
        write_loop(program, &loop);
    }
}
