#include "mutators/spirv/parts/operations.h"

#include "base/memory.h"

enum { LANES_MAX = 16 };

#define SPELLED(for_bool, for_int, for_float)                                                      \
    {                                                                                              \
        [SCALAR_BOOL] = SpvOp##for_bool, [SCALAR_INT] = SpvOp##for_int,                            \
        [SCALAR_FLOAT] = SpvOp##for_float                                                          \
    }

static const Operation operations[] = {
    {SPELLED(LogicalOr, IAdd, FAdd), 2, false},
    {SPELLED(LogicalNotEqual, ISub, FSub), 2, false},
    {SPELLED(LogicalAnd, IMul, FMul), 2, false},
    {SPELLED(Nop, SDiv, FDiv), 2, false},
    {SPELLED(Nop, UDiv, FDiv), 2, false},
    {SPELLED(Nop, SRem, FRem), 2, false},
    {SPELLED(Nop, SMod, FMod), 2, false},
    {SPELLED(Nop, UMod, FMod), 2, false},
    {SPELLED(LogicalOr, BitwiseOr, Nop), 2, false},
    {SPELLED(LogicalNotEqual, BitwiseXor, Nop), 2, false},
    {SPELLED(LogicalAnd, BitwiseAnd, Nop), 2, false},
    {SPELLED(Nop, ShiftLeftLogical, Nop), 2, false},
    {SPELLED(Nop, ShiftRightLogical, Nop), 2, false},
    {SPELLED(Nop, ShiftRightArithmetic, Nop), 2, false},
    {SPELLED(LogicalNot, SNegate, FNegate), 1, false},
    {SPELLED(LogicalNot, Not, Nop), 1, false},
    {SPELLED(LogicalEqual, IEqual, FOrdEqual), 2, true},
    {SPELLED(LogicalEqual, IEqual, FUnordEqual), 2, true},
    {SPELLED(LogicalNotEqual, INotEqual, FOrdNotEqual), 2, true},
    {SPELLED(LogicalNotEqual, INotEqual, FUnordNotEqual), 2, true},
    {SPELLED(Nop, SLessThan, FOrdLessThan), 2, true},
    {SPELLED(Nop, ULessThan, FUnordLessThan), 2, true},
    {SPELLED(Nop, SGreaterThan, FOrdGreaterThan), 2, true},
    {SPELLED(Nop, UGreaterThan, FUnordGreaterThan), 2, true},
    {SPELLED(Nop, SLessThanEqual, FOrdLessThanEqual), 2, true},
    {SPELLED(Nop, ULessThanEqual, FUnordLessThanEqual), 2, true},
    {SPELLED(Nop, SGreaterThanEqual, FOrdGreaterThanEqual), 2, true},
    {SPELLED(Nop, UGreaterThanEqual, FUnordGreaterThanEqual), 2, true},
};

const Operation *operation_of(uint32_t opcode) {
    if (opcode < SpvOpSNegate || opcode > SpvOpNot)
        return NULL;
    for (size_t index = 0; index < COUNT_OF(operations); index++)
        for (ScalarKind scalar = SCALAR_BOOL; scalar <= SCALAR_FLOAT; scalar++)
            if (operations[index].opcodes[scalar] == opcode)
                return &operations[index];
    return NULL;
}

const Operation *operation_random(Random *random, ScalarKind scalar) {
    const Operation *operation;
    do
        operation = &RANDOM_ITEM(random, operations);
    while (operation->opcodes[scalar] == SpvOpNop);
    return operation;
}

Instruction *build_binary_operation(Builder *builder) {
    Shape shape = builder_random_shape(builder, SCALAR_NONE);
    const Operation *operation;
    do
        operation = operation_random(builder->random, shape.scalar);
    while (operation->operand_count != 2);
    uint32_t opcode = operation->opcodes[shape.scalar];
    shape.is_signed &= opcode != SpvOpUDiv && opcode != SpvOpUMod;
    Id type = build_shape_type(builder, shape);
    Id left = build_value(builder, type);
    Id right = build_value(builder, type);
    if (operation->compares)
        type = build_vector_type(builder, build_bool_type(builder), shape.lanes);
    return build_code(builder, opcode, type, WORDS(left, right));
}

static Id change_lanes(Builder *builder, Id value, Shape from, uint32_t lanes) {
    Shape to = from;
    to.lanes = lanes;
    Id type = build_shape_type(builder, to);
    if (lanes == 1)
        return build_operation(builder, SpvOpCompositeExtract, type, WORDS(value, 0));
    Id operands[2 + LANES_MAX] = {value, value};
    for (uint32_t lane = 0; lane < lanes; lane++)
        operands[2 + lane] = from.lanes == 1 ? value : lane % from.lanes;
    return from.lanes == 1
               ? build_operation(builder, SpvOpCompositeConstruct, type, (Words){operands, lanes})
               : build_operation(builder, SpvOpVectorShuffle, type, (Words){operands, 2 + lanes});
}

static uint32_t numeric_conversion(Shape from, Shape to) {
    if (from.scalar != to.scalar)
        return to.scalar == SCALAR_FLOAT ? SpvOpConvertSToF : SpvOpConvertFToS;
    if (from.width == to.width)
        return SpvOpBitcast;
    return to.scalar == SCALAR_FLOAT ? SpvOpFConvert : SpvOpSConvert;
}

Id build_conversion(Builder *builder, Id value, Id from, Id to) {
    Shape source = type_shape(builder->module, from);
    Shape target = type_shape(builder->module, to);
    if (source.lanes == 0 || target.lanes == 0 || target.lanes > LANES_MAX)
        return build_undef(builder, to);
    if (source.lanes != target.lanes) {
        value = change_lanes(builder, value, source, target.lanes);
        from = value_type(builder->module, value);
    }
    if (from == to)
        return value;
    if (source.scalar == SCALAR_BOOL) {
        Id if_true = build_random_constant(builder, to);
        return build_operation(builder, SpvOpSelect, to,
                               WORDS(value, if_true, build_null(builder, to)));
    }
    if (target.scalar == SCALAR_BOOL)
        return build_operation(builder,
                               source.scalar == SCALAR_INT ? SpvOpINotEqual : SpvOpFUnordNotEqual,
                               to, WORDS(value, build_null(builder, from)));
    return build_operation(builder, numeric_conversion(source, target), to, WORDS(value));
}
