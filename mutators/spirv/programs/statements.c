// Assignments, copies, selections and switches.
#include "mutators/spirv/programs/program.h"

enum { NESTING_MAX = 4, CASES_MAX = 4 };

typedef void (*Statement)(Program *program);

static Id draw_expression(Program *program, Id type) {
    return program_expression(program, type, program->style.expression_depth);
}

static Id draw_type(Program *program) {
    return program_has(program, "aggregate values") && random_one_in(program->random, 3)
               ? program_aggregate_type(program, 2, false)
               : program_simple_type(program);
}

static void compute(Program *program) {
    Id value = draw_expression(program, draw_type(program));
    if (random_one_in(program->random, 2))
        program_observe(program, value);
}

static void declare(Program *program) {
    Place place = program_variable(program, SpvStorageClassFunction, draw_type(program));
    if (random_one_in(program->random, 2))
        program_store(program, place, draw_expression(program, place.type));
}

static void assign(Program *program) {
    Place place;
    if (!program_place(program, true, !random_one_in(program->random, 4), &place)) {
        declare(program);
        return;
    }
    // Constants and operations on a type with a layout would be invalid in newer versions.
    bool has_layout = place.storage != SpvStorageClassFunction &&
                      place.storage != SpvStorageClassPrivate &&
                      !program_shape_of(program, place.type).scalar;
    if (place.storage != SpvStorageClassOutput && random_one_in(program->random, 3))
        program_remember(program, program_load(program, place));
    Id value = draw_expression(
        program, has_layout ? program_type_without_layout(program, place.type) : place.type);
    value = program_convert(program, value, place.type);
    if (value)
        program_store(program, place, value);
}

// A front end copies an array or a struct whole, to pass it or to subscript it.
static void copy_whole(Program *program) {
    Random *random = program->random;
    Place source;
    if (!program_place(program, false, false, &source))
        return;
    bool is_plain =
        source.storage == SpvStorageClassFunction || source.storage == SpvStorageClassPrivate;
    Id type = is_plain && !random_one_in(random, 4)
                  ? source.type
                  : program_type_without_layout(program, source.type);
    Place copy = {build_variable(program->builder, SpvStorageClassFunction, type), type,
                  SpvStorageClassFunction, random_one_in(random, 4)};
    if (type == source.type && random_one_in(random, 4)) {
        program_emit(program, SpvOpCopyMemory, 0, WORDS(copy.pointer, source.pointer));
    } else {
        Id value = program_load(program, source);
        value = type != source.type && module_minor_version(program->module) >= 4 &&
                        random_one_in(random, 2)
                    ? program_emit(program, SpvOpCopyLogical, type, WORDS(value))
                    : program_convert(program, value, type);
        program_store(program, copy, value ? value : build_null(program->builder, type));
    }
    program_remember_place(program, copy);
}

static void update_atomically(Program *program) {
    static const uint32_t atomic_updates[] = {
        SpvOpAtomicIAdd, SpvOpAtomicISub, SpvOpAtomicSMin, SpvOpAtomicUMin, SpvOpAtomicSMax,
        SpvOpAtomicUMax, SpvOpAtomicAnd,  SpvOpAtomicOr,   SpvOpAtomicXor,  SpvOpAtomicExchange};
    Place place;
    if (!program_place(program, true, true, &place) ||
        (place.type != program->int_type && place.type != program->uint_type) ||
        place.storage == SpvStorageClassFunction || place.storage == SpvStorageClassPrivate ||
        place.storage == SpvStorageClassOutput)
        return;
    Id scope = build_uint(program->builder, SpvScopeDevice),
       relaxed = build_uint(program->builder, 0);
    Id operand = program_operand(program, place.type, 1);
    program_remember(program,
                     program_emit(program, PROGRAM_ITEM(program, atomic_updates), place.type,
                                  WORDS(place.pointer, scope, relaxed, operand)));
}

static void call(Program *program) {
    program_remember(program, program_call(program, 0, 1));
}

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
    static const int exits[] = {BREAK, BREAK, CONTINUE, RETURN, RETURN, DISCARD};
    const FunctionScope *scope = &program->scope;
    int way = PROGRAM_ITEM(program, exits);
    Id target = way == BREAK ? scope->break_target : way == CONTINUE ? scope->continue_target : 0;
    if (target) {
        program_branch(program, target);
    } else if (way == DISCARD && scope->may_return && program->stage == SpvExecutionModelFragment) {
        bool terminates = random_one_in(program->random, 3) &&
                          build_support(program->builder, grammar_opcode(SpvOpTerminateInvocation));
        program_emit(program, terminates ? SpvOpTerminateInvocation : SpvOpKill, 0, NO_WORDS);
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
    Id operands[2 * (CASES_MAX + 2)];
    size_t count;
} Join;

static Join join_start(Program *program) {
    bool has_phi = program->style.uses_phis && random_percent(program->random, 70);
    return (Join){has_phi ? draw_type(program) : 0, .merge = module_new_id(program->module)};
}

static void join_add(Program *program, Join *join, unsigned depth) {
    join->operands[join->count] = join->type ? program_operand(program, join->type, depth) : 0;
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
    size_t count = random_below(random, CASES_MAX + 1);
    bool has_default = count == 0 || random_percent(random, 70);
    Id labels[CASES_MAX + 1], fallback = has_default ? module_new_id(program->module) : join.merge;
    if (!has_default)
        join_add(program, &join, 0);
    program_emit(program, SpvOpSelectionMerge, 0, WORDS(join.merge, selection_control(program)));
    Instruction *branch = build_code(program->builder, SpvOpSwitch, 0, WORDS(selector, fallback));
    for (uint32_t i = 0, value = 0; i < count; i++) {
        labels[i] = module_new_id(program->module);
        for (unsigned values = 1 + random_one_in(random, 4); values > 0;
             values--, value += 1 + random_below(random, 2))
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
    static const Statement simple_statements[] = {compute,
                                                  compute,
                                                  compute,
                                                  assign,
                                                  assign,
                                                  assign,
                                                  assign,
                                                  declare,
                                                  copy_whole,
                                                  call,
                                                  update_atomically,
                                                  program_stage_statement};
    static const Statement constructs[] = {program_selection, program_selection, program_selection,
                                           program_loop,      program_loop,      program_loop,
                                           switch_statement};
    for (; count > 0 && program->budget > 0; count--) {
        program->budget--;
        bool nests = program->scope.nesting < NESTING_MAX &&
                     program_has(program, "control flow") + 1U > random_below(program->random, 5);
        (nests ? PROGRAM_ITEM(program, constructs)
               : PROGRAM_ITEM(program, simple_statements))(program);
    }
}

void program_observe_scope(Program *program) {
    Place place;
    for (unsigned i = 0; i < 2; i++) {
        Id value = program_recall(program, 0);
        if (value)
            program_observe(program, value);
        if (program_place(program, false, true, &place))
            program_observe(program, program_load(program, place));
    }
}
