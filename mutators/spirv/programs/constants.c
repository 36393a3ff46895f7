// Constants that folding treats specially, and specialization constants made of them.
#include "mutators/spirv/programs/program.h"

#include <string.h>

Id program_int(Program *program, int value) {
    return build_global(program->builder, SpvOpConstant, program->int_type, WORDS((uint32_t)value));
}

// Exact for the small numbers used here, which are all normal in every width.
static uint64_t float_bits(double number, uint32_t width) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    if (width == 64 || bits == 0)
        return bits;
    unsigned fraction = width == 32 ? 23 : 10, bias = width == 32 ? 127 : 15;
    uint64_t exponent = (bits >> 52 & 0x7ff) - 1023 + bias;
    return bits >> 63 << (width == 32 ? 31 : 15) | exponent << fraction |
           (bits & ((1ULL << 52) - 1)) >> (52 - fraction);
}

static uint64_t bits_of(Shape shape, int number) {
    return shape.scalar == SCALAR_FLOAT ? float_bits(number, shape.width)
                                        : (uint64_t)(int64_t)number;
}

static uint64_t integer_bits(Random *random, uint32_t width) {
    static const int small[] = {0, 0, 1, 1, 1, -1, -1, 2, 2, 3, 4, 5, 7, 8, -2, -7, 16, 255};
    if (random_percent(random, 80))
        return (uint64_t)(int64_t)RANDOM_ITEM(random, small);
    uint64_t sign = 1ULL << ((width - 1) & 63), bit = 1ULL << (random_below(random, width) & 63);
    const uint64_t boundaries[] = {sign,    sign - 1,   sign + 1,           bit,
                                   bit - 1, ~(bit - 1), random_next(random)};
    return RANDOM_ITEM(random, boundaries);
}

static Id scalar_constant(Program *program, Id type) {
    static const double numbers[] = {0, 0, 1, 1, 1, -1, 2, 2, 0.5, -0.5, 3, 4, -2, 0.25, 10, 1.5};
    Random *random = program->random;
    Shape shape = program_shape_of(program, type);
    if (shape.scalar == SCALAR_FLOAT && random_one_in(random, program->style.is_wild ? 3 : 16))
        return build_random_constant(program->builder, type);
    uint64_t bits = shape.scalar == SCALAR_BOOL ? random_below(random, 2)
                    : shape.scalar == SCALAR_INT
                        ? integer_bits(random, shape.width)
                        : float_bits(RANDOM_ITEM(random, numbers), shape.width);
    return build_constant(program->builder, type, bits);
}

static Id ordinary_constant(Program *program, Id type, unsigned *budget) {
    Random *random = program->random;
    Shape shape = program_shape_of(program, type);
    uint32_t count = type_member_count(program->module, type);
    if (random_one_in(random, 12))
        return build_null(program->builder, type);
    if (shape.lanes == 1 || (shape.scalar && random_one_in(random, 2)))
        return scalar_constant(program, type);
    if (count == 0 || count > MEMBERS_MAX || count > *budget)
        return build_null(program->builder, type);
    *budget -= count;
    Id members[MEMBERS_MAX];
    for (uint32_t i = 0; i < count; i++)
        members[i] = ordinary_constant(program, type_member(program->module, type, i), budget);
    return build_global(program->builder, SpvOpConstantComposite, type, (Words){members, count});
}

static Id specialization_scalar(Program *program, Id type) {
    const Instruction *model = module_definition(program->module, scalar_constant(program, type));
    uint32_t opcode = model->opcode == SpvOpConstant       ? SpvOpSpecConstant
                      : model->opcode == SpvOpConstantTrue ? SpvOpSpecConstantTrue
                                                           : SpvOpSpecConstantFalse;
    if (opcode == SpvOpSpecConstantFalse && type != program->bool_type)
        return instruction_result(model);
    Id id = build_new_global(program->builder, opcode, type, instruction_words(model, 2));
    // Few ids, so that an option that names one is likely to meet it.
    uint32_t taken = 0;
    FOR_EACH_INSTRUCTION (each, program->module)
        taken +=
            each->opcode == SpvOpDecorate && instruction_operand(each, 1) == SpvDecorationSpecId;
    if (!random_one_in(program->random, 4))
        build_decoration(program->builder, id, WORDS(SpvDecorationSpecId, taken));
    return id;
}

static Id specialization(Program *program, Id type, unsigned depth);

static Id specialization_operand(Program *program, Id type, unsigned depth) {
    unsigned budget = MEMBERS_MAX;
    return random_percent(program->random, 60) ? ordinary_constant(program, type, &budget)
                                               : specialization(program, type, depth);
}

static Id constant_operation(Program *program, Id type, Words operation) {
    return build_new_global(program->builder, SpvOpSpecConstantOp, type, operation);
}

static Id specialized_integer(Program *program, Id type, unsigned depth) {
    static const uint32_t integer_specializations[] = {
        SpvOpIAdd,       SpvOpISub,       SpvOpIMul,    SpvOpBitwiseOr,
        SpvOpBitwiseXor, SpvOpBitwiseAnd, SpvOpSNegate, SpvOpNot};
    static const uint32_t guarded_specializations[] = {SpvOpSDiv,
                                                       SpvOpSRem,
                                                       SpvOpSMod,
                                                       SpvOpUDiv,
                                                       SpvOpUMod,
                                                       SpvOpShiftLeftLogical,
                                                       SpvOpShiftRightLogical,
                                                       SpvOpShiftRightArithmetic};
    Id left = specialization_operand(program, type, depth);
    if (random_one_in(program->random, 3)) {
        uint32_t opcode = PROGRAM_ITEM(program, guarded_specializations);
        if (program_shape_of(program, type).is_signed &&
            (opcode == SpvOpUDiv || opcode == SpvOpUMod))
            opcode = SpvOpSDiv;
        return constant_operation(
            program, type, WORDS(opcode, left, program_constant_between(program, type, 1, 7)));
    }
    uint32_t opcode = PROGRAM_ITEM(program, integer_specializations);
    if (opcode == SpvOpSNegate || opcode == SpvOpNot)
        return constant_operation(program, type, WORDS(opcode, left));
    return constant_operation(program, type,
                              WORDS(opcode, left, specialization_operand(program, type, depth)));
}

static Id specialized_test(Program *program, Id type, unsigned depth) {
    static const uint32_t specialized_tests[] = {SpvOpIEqual,
                                                 SpvOpINotEqual,
                                                 SpvOpULessThan,
                                                 SpvOpSLessThan,
                                                 SpvOpUGreaterThan,
                                                 SpvOpSGreaterThan,
                                                 SpvOpULessThanEqual,
                                                 SpvOpSLessThanEqual,
                                                 SpvOpUGreaterThanEqual,
                                                 SpvOpSGreaterThanEqual,
                                                 SpvOpLogicalOr,
                                                 SpvOpLogicalAnd,
                                                 SpvOpLogicalEqual,
                                                 SpvOpLogicalNotEqual};
    uint32_t opcode = PROGRAM_ITEM(program, specialized_tests);
    Shape compared = program_shape(program, SCALAR_INT);
    compared.lanes = program_shape_of(program, type).lanes;
    bool is_logical = opcode >= SpvOpLogicalEqual && opcode <= SpvOpLogicalAnd;
    Id operand_type = is_logical ? type : build_shape_type(program->builder, compared);
    Id left = specialization_operand(program, operand_type, depth);
    return constant_operation(
        program, type, WORDS(opcode, left, specialization_operand(program, operand_type, depth)));
}

// The operations that take any type.
static Id specialized_choice(Program *program, Id type, unsigned depth) {
    Random *random = program->random;
    uint32_t lanes = program_shape_of(program, type).lanes;
    Id whole = program_type_with_lanes(program, type, lanes > 1 ? lanes : 2);
    Id first = specialization_operand(program, whole, depth);
    if (lanes == 1 && random_one_in(random, 2))
        return constant_operation(program, type,
                                  WORDS(SpvOpCompositeExtract, first, random_below(random, 2)));
    if (lanes > 1 && random_one_in(random, 2)) {
        Id lane = specialization_operand(program, type_member(program->module, type, 0), depth);
        return constant_operation(
            program, type, WORDS(SpvOpCompositeInsert, lane, first, random_below(random, lanes)));
    }
    Id left = lanes > 1 ? first : specialization_operand(program, type, depth);
    Id right = specialization_operand(program, type, depth);
    if (lanes == 1 || random_one_in(random, 3)) {
        Id test = specialization_operand(
            program, program_type_with_lanes(program, program->bool_type, lanes), depth);
        return constant_operation(program, type, WORDS(SpvOpSelect, test, left, right));
    }
    Id operands[3 + MEMBERS_MAX] = {SpvOpVectorShuffle, left, right};
    for (uint32_t i = 0; i < lanes; i++)
        operands[3 + i] = random_below(random, (size_t)2 * lanes);
    return constant_operation(program, type, (Words){operands, 3 + lanes});
}

static Id specialized_conversion(Program *program, Id type, unsigned depth) {
    Shape shape = program_shape_of(program, type);
    if (shape.scalar == SCALAR_FLOAT && shape.width == 32 && !program->is_kernel)
        return constant_operation(
            program, type, WORDS(SpvOpQuantizeToF16, specialization_operand(program, type, depth)));
    shape.width = shape.width == 32 ? 64 : 32;
    Id source = specialization_operand(program, build_shape_type(program->builder, shape), depth);
    bool may_zero_extend = !shape.is_signed && module_minor_version(program->module) >= 4;
    uint32_t opcode = shape.scalar == SCALAR_FLOAT ? SpvOpFConvert
                      : may_zero_extend            ? SpvOpUConvert
                                                   : SpvOpSConvert;
    return constant_operation(program, type, WORDS(opcode, source));
}

static Id specialization(Program *program, Id type, unsigned depth) {
    Random *random = program->random;
    Shape shape = program_shape_of(program, type);
    if (depth > 0 && shape.scalar && shape.lanes <= MEMBERS_MAX && random_percent(random, 65)) {
        if (random_one_in(random, 4))
            return specialized_choice(program, type, depth - 1);
        if (shape.scalar == SCALAR_BOOL)
            return specialized_test(program, type, depth - 1);
        return shape.scalar == SCALAR_INT && !random_one_in(random, 6)
                   ? specialized_integer(program, type, depth - 1)
                   : specialized_conversion(program, type, depth - 1);
    }
    uint32_t count = type_member_count(program->module, type);
    if (shape.lanes == 1)
        return specialization_scalar(program, type);
    if (count == 0 || count > 4)
        return build_null(program->builder, type);
    Id members[4];
    for (uint32_t i = 0; i < count; i++)
        members[i] = specialization_operand(program, type_member(program->module, type, i), 0);
    return build_new_global(program->builder, SpvOpSpecConstantComposite, type,
                            (Words){members, count});
}

Id program_constant(Program *program, Id type) {
    unsigned budget = 2 * MEMBERS_MAX;
    if (program->style.is_wild && random_one_in(program->random, 10))
        return build_undef(program->builder, type);
    return random_percent(program->random, program->style.specialization_percent)
               ? specialization(program, type, 2)
               : ordinary_constant(program, type, &budget);
}

Id program_constant_between(Program *program, Id type, int low, int high) {
    Shape shape = program_shape_of(program, type);
    Id component = shape.lanes > 1 ? type_member(program->module, type, 0) : type;
    bool is_splat = random_one_in(program->random, 2);
    Id lanes[MEMBERS_MAX] = {0};
    for (uint32_t i = 0; i < shape.lanes && i < MEMBERS_MAX; i++) {
        int number = low + (int)random_below(program->random, (size_t)(high - low) + 1);
        lanes[i] = i && is_splat
                       ? lanes[0]
                       : build_constant(program->builder, component, bits_of(shape, number));
    }
    if (shape.lanes == 1)
        return lanes[0];
    return shape.lanes > 1 && shape.lanes <= MEMBERS_MAX
               ? build_global(program->builder, SpvOpConstantComposite, type,
                              (Words){lanes, shape.lanes})
               : build_null(program->builder, type);
}
