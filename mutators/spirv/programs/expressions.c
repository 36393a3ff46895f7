// Chooses how a value is computed.
#include "mutators/spirv/programs/program.h"

static Id load(Program *program, Id type, unsigned depth) {
    (void)depth;
    Place place;
    bool is_simple = program_shape_of(program, type).scalar != SCALAR_NONE;
    // Conversions hide from the optimizer what the value is, so a few tries go to avoiding them.
    for (unsigned tries = 0; tries < 3; tries++) {
        Instruction *before = program->builder->cursor->previous;
        if (!program_place(program, false, is_simple, &place))
            return 0;
        bool is_free_to_drop = program->builder->cursor->previous == before;
        if (place.type == type || (is_simple && (tries == 2 || !is_free_to_drop)))
            return program_convert(program, program_load(program, place), type);
    }
    return 0;
}

static Id conversion(Program *program, Id type, unsigned depth) {
    if (!program_shape_of(program, type).scalar)
        return 0;
    Shape shape = !program->style.is_plain && random_one_in(program->random, 3)
                      ? builder_random_shape(program->builder, SCALAR_NONE)
                      : program_shape(program, SCALAR_NONE);
    shape.lanes = program_shape_of(program, type).lanes;
    Id source = program_operand(program, build_shape_type(program->builder, shape), depth);
    return program_convert(program, source, type);
}

// The same bits in another number of lanes.
static Id reinterpretation(Program *program, Id type, unsigned depth) {
    Shape shape = program_shape_of(program, type);
    Shape other = builder_random_shape(
        program->builder, random_one_in(program->random, 2) ? SCALAR_INT : SCALAR_FLOAT);
    uint32_t bits = shape.width * shape.lanes;
    other.lanes = bits / other.width;
    if (other.lanes < 1 || other.lanes > 4 || bits % other.width ||
        (program->style.is_plain && other.width != 32))
        return 0;
    Id source = build_shape_type(program->builder, other);
    return source == type ? 0
                          : program_emit(program, SpvOpBitcast, type,
                                         WORDS(program_operand(program, source, depth)));
}

static Id selection(Program *program, Id type, unsigned depth) {
    uint32_t lanes = program_shape_of(program, type).lanes;
    bool takes_one_test = module_minor_version(program->module) >= 4;
    if (!lanes && !takes_one_test)
        return 0;
    if (!lanes || (takes_one_test && random_one_in(program->random, 3)))
        lanes = 1;
    Id test = program_operand(program, program_type_with_lanes(program, program->bool_type, lanes),
                              depth);
    Id if_true = program_operand(program, type, depth);
    return program_emit(program, SpvOpSelect, type,
                        WORDS(test, if_true, program_operand(program, type, depth)));
}

static Id copy(Program *program, Id type, unsigned depth) {
    return program_emit(program, SpvOpCopyObject, type,
                        WORDS(program_operand(program, type, depth)));
}

Id program_repeat(Program *program, Id value) {
    const Instruction *model = module_definition(program->module, value);
    uint32_t opcode = model ? model->opcode : SpvOpNop;
    bool is_pure = (opcode >= SpvOpVectorExtractDynamic && opcode <= SpvOpTranspose) ||
                   (opcode >= SpvOpConvertFToU && opcode <= SpvOpBitCount);
    return is_pure
               ? program_emit(program, opcode, instruction_type(model), instruction_words(model, 2))
               : value;
}

static Id repetition(Program *program, Id type, unsigned depth) {
    (void)depth;
    return program_repeat(program, program_recall(program, type));
}

static Id leaf(Program *program, Id type) {
    Id value = random_percent(program->random, 70) ? program_recall(program, type) : 0;
    value = value ? value : program_remember(program, load(program, type, 0));
    return value ? value : program_constant(program, type);
}

Id program_expression(Program *program, Id type, unsigned depth) {
    static const ExpressionForm expression_forms[] = {program_arithmetic,
                                                      program_arithmetic,
                                                      program_arithmetic,
                                                      program_arithmetic,
                                                      program_arithmetic,
                                                      program_arithmetic,
                                                      program_arithmetic,
                                                      program_composite,
                                                      program_composite,
                                                      program_composite,
                                                      load,
                                                      load,
                                                      conversion,
                                                      reinterpretation,
                                                      selection,
                                                      copy,
                                                      repetition,
                                                      program_call,
                                                      program_sample,
                                                      program_intrinsic,
                                                      program_intrinsic};
    enum { TRIES_MAX = 4 };
    for (unsigned tries = 0; depth > 0 && tries < TRIES_MAX; tries++) {
        Id value = PROGRAM_ITEM(program, expression_forms)(program, type, depth - 1);
        if (value)
            return program_remember(program, value);
    }
    return leaf(program, type);
}

Id program_operand(Program *program, Id type, unsigned depth) {
    if (random_percent(program->random, program->style.constant_percent))
        return program_constant(program, type);
    return program_expression(program, type, random_one_in(program->random, 4) ? 0 : depth);
}

// A test of a loop's counter is what peeling looks for, and one from outside the loop what
// unswitching does.
Id program_condition(Program *program) {
    static const uint32_t counter_tests[] = {
        SpvOpSLessThan,      SpvOpSGreaterThan,     SpvOpSLessThanEqual, SpvOpSGreaterThanEqual,
        SpvOpIEqual,         SpvOpINotEqual,        SpvOpULessThan,      SpvOpUGreaterThan,
        SpvOpULessThanEqual, SpvOpUGreaterThanEqual};
    Random *random = program->random;
    const FunctionScope *scope = &program->scope;
    if (scope->count.indexes && random_percent(random, 55)) {
        Index index = random_one_in(random, 3) ? program_index(program, 64)
                                               : scope->indexes[scope->count.indexes - 1];
        Id sides[] = {index.id,
                      program_constant_between(program, program->int_type, index.low, index.high)};
        unsigned first = random_one_in(random, 4);
        return program_emit(program, PROGRAM_ITEM(program, counter_tests), program->bool_type,
                            WORDS(sides[first], sides[!first]));
    }
    Id known = random_percent(random, 35) ? program_recall(program, program->bool_type) : 0;
    if (known)
        return known;
    return random_one_in(random, 8)
               ? program_constant(program, program->bool_type)
               : program_remember(program, program_arithmetic(program, program->bool_type, 1));
}
