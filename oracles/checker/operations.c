// The types of arithmetic, bitwise, logical and comparing operations, and of width conversions
// (3.3.11 and 3.3.13 to 3.3.15).
#include "base/memory.h"
#include "oracles/checker/rules.h"
#include "spirv/types.h"

typedef enum {
    WIDTHS_AS_RESULT,       // every operand is as wide as the result
    WIDTHS_FIRST_AS_RESULT, // the second may differ
    WIDTHS_AS_EACH_OTHER,
    WIDTHS_UNLIKE_RESULT,
} Widths;

// Every operand has as many components as the result.
typedef struct {
    uint16_t first_opcode;
    uint16_t last_opcode;
    unsigned operand_count;
    ScalarKind result;
    ScalarKind operands;
    Widths widths;
    bool all_unsigned;
} Typing;

static const Typing typings[] = {
    {SpvOpUConvert, SpvOpSConvert, 1, SCALAR_INT, SCALAR_INT, WIDTHS_UNLIKE_RESULT, false},
    {SpvOpSNegate, SpvOpSNegate, 1, SCALAR_INT, SCALAR_INT, WIDTHS_AS_RESULT, false},
    {SpvOpFNegate, SpvOpFNegate, 1, SCALAR_FLOAT, SCALAR_FLOAT, WIDTHS_AS_RESULT, false},
    {SpvOpIAdd, SpvOpIAdd, 2, SCALAR_INT, SCALAR_INT, WIDTHS_AS_RESULT, false},
    {SpvOpFAdd, SpvOpFAdd, 2, SCALAR_FLOAT, SCALAR_FLOAT, WIDTHS_AS_RESULT, false},
    {SpvOpISub, SpvOpISub, 2, SCALAR_INT, SCALAR_INT, WIDTHS_AS_RESULT, false},
    {SpvOpFSub, SpvOpFSub, 2, SCALAR_FLOAT, SCALAR_FLOAT, WIDTHS_AS_RESULT, false},
    {SpvOpIMul, SpvOpIMul, 2, SCALAR_INT, SCALAR_INT, WIDTHS_AS_RESULT, false},
    {SpvOpFMul, SpvOpFMul, 2, SCALAR_FLOAT, SCALAR_FLOAT, WIDTHS_AS_RESULT, false},
    {SpvOpUDiv, SpvOpUDiv, 2, SCALAR_INT, SCALAR_INT, WIDTHS_AS_RESULT, true},
    {SpvOpSDiv, SpvOpSDiv, 2, SCALAR_INT, SCALAR_INT, WIDTHS_AS_RESULT, false},
    {SpvOpFDiv, SpvOpFDiv, 2, SCALAR_FLOAT, SCALAR_FLOAT, WIDTHS_AS_RESULT, false},
    {SpvOpUMod, SpvOpUMod, 2, SCALAR_INT, SCALAR_INT, WIDTHS_AS_RESULT, true},
    {SpvOpSRem, SpvOpSMod, 2, SCALAR_INT, SCALAR_INT, WIDTHS_AS_RESULT, false},
    {SpvOpFRem, SpvOpFMod, 2, SCALAR_FLOAT, SCALAR_FLOAT, WIDTHS_AS_RESULT, false},
    {SpvOpLessOrGreater, SpvOpUnordered, 2, SCALAR_BOOL, SCALAR_FLOAT, WIDTHS_AS_EACH_OTHER, false},
    {SpvOpLogicalEqual, SpvOpLogicalAnd, 2, SCALAR_BOOL, SCALAR_BOOL, WIDTHS_AS_RESULT, false},
    {SpvOpLogicalNot, SpvOpLogicalNot, 1, SCALAR_BOOL, SCALAR_BOOL, WIDTHS_AS_RESULT, false},
    {SpvOpIEqual, SpvOpSLessThanEqual, 2, SCALAR_BOOL, SCALAR_INT, WIDTHS_AS_EACH_OTHER, false},
    {SpvOpFOrdEqual, SpvOpFUnordGreaterThanEqual, 2, SCALAR_BOOL, SCALAR_FLOAT,
     WIDTHS_AS_EACH_OTHER, false},
    {SpvOpShiftRightLogical, SpvOpShiftLeftLogical, 2, SCALAR_INT, SCALAR_INT,
     WIDTHS_FIRST_AS_RESULT, false},
    {SpvOpBitwiseOr, SpvOpBitwiseAnd, 2, SCALAR_INT, SCALAR_INT, WIDTHS_AS_RESULT, false},
    {SpvOpNot, SpvOpNot, 1, SCALAR_INT, SCALAR_INT, WIDTHS_AS_RESULT, false},
};

static const char *const scalar_names[] = {
    [SCALAR_BOOL] = "Boolean", [SCALAR_INT] = "integer", [SCALAR_FLOAT] = "floating-point"};

static const Typing *typing_of(uint32_t opcode) {
    if (opcode < SpvOpUConvert || opcode > SpvOpNot)
        return NULL;
    for (size_t index = 0; index < COUNT_OF(typings); index++)
        if (opcode >= typings[index].first_opcode && opcode <= typings[index].last_opcode)
            return &typings[index];
    return NULL;
}

// What is wrong with the operands' widths, or NULL. A lone operand is given twice.
static const char *width_requirement(Widths widths, Shape result, Shape first, Shape second) {
    switch (widths) {
    case WIDTHS_AS_RESULT:
        return first.width == result.width && second.width == result.width
                   ? NULL
                   : "operands must have the component width of Result Type";
    case WIDTHS_FIRST_AS_RESULT:
        return first.width == result.width ? NULL
                                           : "Base must have the component width of Result Type";
    case WIDTHS_AS_EACH_OTHER:
        return first.width == second.width ? NULL : "operands must have the same component width";
    default:
        return first.width != result.width
                   ? NULL
                   : "the operand's component width must differ from that of Result Type";
    }
}

bool check_operation(const Check *check) {
    const Typing *typing = typing_of(check->operation->value);
    if (!typing || !type_is_core(check->module, check->result_type))
        return false;
    Id first_type = check_argument_type(check, 0);
    Id second_type = check_argument_type(check, typing->operand_count - 1);
    if (!first_type || !second_type)
        return false;
    Shape result = type_shape(check->module, check->result_type);
    Shape first = type_shape(check->module, first_type);
    Shape second = type_shape(check->module, second_type);

    if (result.scalar != typing->result)
        return check_breach(check, "result type of an operation",
                            "Result Type must be a scalar or vector of %s type",
                            scalar_names[typing->result]);
    if (first.scalar != typing->operands || second.scalar != typing->operands)
        return check_breach(check, "operand type of an operation",
                            "operands must be scalars or vectors of %s type",
                            scalar_names[typing->operands]);
    if (first.lanes != result.lanes || second.lanes != result.lanes)
        return check_breach(check, "component count of an operation",
                            "operands must have as many components as Result Type");
    const char *requirement = width_requirement(typing->widths, result, first, second);
    if (requirement)
        return check_breach(check, "component width of an operation", "%s", requirement);
    if (typing->all_unsigned && (result.is_signed || first.is_signed || second.is_signed))
        return check_breach(check, "signedness of an operation",
                            "Result Type and both operands must have Signedness 0");
    if (check->operation->value == SpvOpUConvert && result.is_signed)
        return check_breach(check, "signedness of an operation",
                            "Result Type must have Signedness 0");
    return false;
}
