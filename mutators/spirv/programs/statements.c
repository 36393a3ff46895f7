// Blocks of statements, selections and switches.
#include "mutators/spirv/programs/stages.h"

enum { NESTING_MAX = 4, CASES_MAX = 10 };

void program_block(Program *program, unsigned count) {
    ScopeMark mark = program->scope.count;
    program->scope.nesting++;
    program_statements(program, count);
    program->scope.nesting--;
    program->scope.count = mark;
}

// False if there is no way out here.
static bool leave(Program *program) {
    enum { BREAK, CONTINUE, RETURN, DISCARD };
    static const int exits[] = {BREAK, BREAK, CONTINUE, RETURN, RETURN, DISCARD, DISCARD};
    const FunctionScope *scope = &program->scope;
    int way = PROGRAM_ITEM(program, exits);
    Id target = way == BREAK ? scope->break_target : way == CONTINUE ? scope->continue_target : 0;
    if (target) {
        program_branch(program, target);
    } else if (way == DISCARD && scope->may_return) {
        return program_stage_exit(program);
    } else if (way == RETURN && scope->may_return) {
        program_return(program);
    } else {
        return false;
    }
    return true;
}

// The operands of the phi in a construct's merge block.
typedef struct {
    Id type; // 0 for no phi
    Id merge;
    Id model; // a value that each arm computes again, or 0
    Id operands[2 * (CASES_MAX + 2)];
    size_t count;
} Join;

static Join join_start(Program *program) {
    bool has_phi = program->style.uses_phis && random_percent(program->random, 70);
    Join join = {has_phi ? program_value_type(program) : 0,
                 .merge = module_new_id(program->module)};
    if (has_phi && random_one_in(program->random, 8))
        join.model = program_recall(program, join.type);
    return join;
}

static void join_add(Program *program, Join *join, unsigned depth) {
    join->operands[join->count] = join->model  ? program_repeat(program, join->model)
                                  : join->type ? program_operand(program, join->type, depth)
                                               : 0;
    join->operands[join->count + 1] = program->scope.block;
    join->count += 2;
}

static void join_finish(Program *program, const Join *join) {
    program_label(program, join->merge);
    if (join->type)
        program_remember(program, program_emit(program, SpvOpPhi, join->type,
                                               (Words){join->operands, join->count}));
}

// It goes on to `next`, which is the merge block or the next case, unless it leaves.
static void arm(Program *program, Id label, Join *join, Id next, bool may_leave) {
    ScopeMark mark = program->scope.count;
    program_label(program, label);
    program->scope.nesting++;
    program_statements(program, random_below(program->random, 3));
    if (!may_leave || !program_has(program, "early exits") || random_one_in(program->random, 2) ||
        !leave(program)) {
        if (next == join->merge)
            join_add(program, join, 1);
        program_branch(program, next);
    }
    program->scope.nesting--;
    program->scope.count = mark;
}

static uint32_t selection_control(Program *program) {
    return random_one_in(program->random, 5) ? 1 + random_below(program->random, 2) : 0;
}

void program_selection(Program *program) {
    Id condition = program_condition(program);
    Join join = join_start(program);
    Id targets[] = {module_new_id(program->module), join.merge};
    if (random_one_in(program->random, 2))
        targets[1] = module_new_id(program->module);
    else
        join_add(program, &join, 0);
    unsigned first = random_one_in(program->random, 5);
    program_emit(program, SpvOpSelectionMerge, 0, WORDS(join.merge, selection_control(program)));
    program_emit(program, SpvOpBranchConditional, 0,
                 WORDS(condition, targets[first], targets[!first]));
    arm(program, targets[0], &join, join.merge, true);
    if (targets[1] != join.merge)
        arm(program, targets[1], &join, join.merge, join.count > 0);
    join_finish(program, &join);
}

static void switch_statement(Program *program) {
    Random *random = program->random;
    Shape shape = program_shape(program, SCALAR_INT);
    shape.lanes = 1;
    Id selector = program_operand(program, build_shape_type(program->builder, shape), 1);
    Join join = join_start(program);
    size_t count = program_count(program, 5, CASES_MAX + 1) - 1;
    bool has_default = count == 0 || random_percent(random, 70);
    Id labels[CASES_MAX + 1], fallback = has_default ? module_new_id(program->module) : join.merge;
    if (!has_default)
        join_add(program, &join, 0);
    program_emit(program, SpvOpSelectionMerge, 0, WORDS(join.merge, selection_control(program)));
    Instruction *branch = build_code(program->builder, SpvOpSwitch, 0, WORDS(selector, fallback));
    for (uint32_t i = 0, value = 0; i < count; i++) {
        labels[i] = module_new_id(program->module);
        for (unsigned values = random_one_in(random, 4) ? 1 + program_count(program, 1, 9) : 1;
             values > 0; values--, value += 1 + random_below(random, 2))
            instruction_splice(program->module, branch, branch->count, 0,
                               shape.width == 64 ? WORDS(value, 0, labels[i])
                                                 : WORDS(value, labels[i]));
    }
    // The default comes first and never leaves, so the merge block always has a parent.
    if (has_default)
        arm(program, fallback, &join, join.merge, false);
    for (size_t i = 0; i < count; i++)
        arm(program, labels[i], &join,
            i + 1 < count && random_one_in(random, 4) ? labels[i + 1] : join.merge, true);
    join_finish(program, &join);
}

void program_statements(Program *program, unsigned count) {
    static void (*const constructs[])(Program *) = {
        program_selection, program_selection, program_selection, program_loop,
        program_loop,      program_loop,      switch_statement};
    for (; count > 0 && program->budget > 0; count--) {
        program->budget--;
        bool nests = program->scope.nesting < NESTING_MAX &&
                     program_has(program, "control flow") + 1U > random_below(program->random, 5);
        if (nests)
            PROGRAM_ITEM(program, constructs)(program);
        else if (!random_one_in(program->random, 10) || !program_stage_construct(program))
            program_simple_statement(program);
    }
}
