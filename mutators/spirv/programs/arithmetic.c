// Operations on scalars and vectors of integers, floats and Booleans.
#include "mutators/spirv/programs/program.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/OpenCL.std.h>

// What an operand must be for the operation to be defined.
typedef enum { ANY, DIVISOR, SHIFT } Guard;

typedef struct {
    uint32_t opcode;
    unsigned operand_count;
    Guard guard; // of the last operand
} Operation;

typedef struct {
    uint32_t glsl, opencl;
    unsigned operand_count;
    bool only_32_bits; // or 16, for a float
} Builtin;

static Id guarded_operand(Program *program, Id type, Guard guard, unsigned depth) {
    Shape shape = program_shape_of(program, type);
    if (guard == ANY || (program->style.is_wild && random_one_in(program->random, 2)))
        return program_operand(program, type, depth);
    int low = guard == DIVISOR, high = guard == SHIFT ? (int)shape.width - 1 : 9;
    if (shape.scalar == SCALAR_FLOAT || random_percent(program->random, 70))
        return guard == DIVISOR && random_one_in(program->random, 6)
                   ? program_constant_between(program, type, -4, -2)
                   : program_constant_between(program, type, low, high);
    Id value = program_expression(program, type, depth);
    value = program_emit(program, SpvOpBitwiseAnd, type,
                         WORDS(value, build_constant(program->builder, type, 7)));
    return low ? program_emit(program, SpvOpBitwiseOr, type,
                              WORDS(value, build_constant(program->builder, type, 1)))
               : value;
}

static Id operate(Program *program, Operation operation, Id type, Id operand_type, unsigned depth) {
    bool is_unsigned_only = operation.opcode == SpvOpUDiv || operation.opcode == SpvOpUMod;
    if (is_unsigned_only && program_shape_of(program, type).is_signed)
        operation.opcode = operation.opcode == SpvOpUDiv ? SpvOpSDiv : SpvOpSMod;
    Id operands[2] = {program_operand(program, operand_type, depth)};
    if (operation.operand_count == 2)
        operands[1] = operation.guard == ANY && random_one_in(program->random, 12)
                          ? operands[0]
                          : guarded_operand(program, operand_type, operation.guard, depth);
    return program_emit(program, operation.opcode, type,
                        (Words){operands, operation.operand_count});
}

static Id call_builtin(Program *program, Builtin builtin, Id type, unsigned depth) {
    Shape shape = program_shape_of(program, type);
    if (builtin.only_32_bits && !program->is_kernel &&
        (shape.width == 64 || (shape.scalar == SCALAR_INT && shape.width != 32)))
        return 0;
    Id operands[3];
    for (unsigned i = 0; i < builtin.operand_count; i++)
        operands[i] = program_operand(program, type, depth);
    bool clamps = builtin.glsl >= GLSLstd450FClamp && builtin.glsl <= GLSLstd450SClamp;
    if (clamps && !program->style.is_wild) {
        operands[1] = program_constant_between(program, type, 0, 2);
        operands[2] = program_constant_between(program, type, 2, 9);
    }
    return program_emit_extended(program, program->is_kernel ? builtin.opencl : builtin.glsl, type,
                                 (Words){operands, builtin.operand_count});
}

static Id bit_field(Program *program, Id type, unsigned depth) {
    static const uint32_t field_operations[] = {SpvOpBitFieldInsert, SpvOpBitFieldSExtract,
                                                SpvOpBitFieldUExtract, SpvOpBitReverse,
                                                SpvOpBitCount};
    uint32_t opcode = PROGRAM_ITEM(program, field_operations);
    if (program_shape_of(program, type).width != 32 ||
        (program->is_kernel && opcode != SpvOpBitCount))
        return 0;
    Id operands[4] = {program_operand(program, type, depth)};
    size_t count = 1;
    if (opcode == SpvOpBitFieldInsert)
        operands[count++] = program_operand(program, type, depth);
    for (unsigned i = 0; i < 2 && opcode <= SpvOpBitFieldUExtract; i++)
        operands[count++] = program_constant_between(program, program->uint_type, 0, 16);
    return program_emit(program, opcode, type, (Words){operands, count});
}

static Id extended_precision(Program *program, Id type, unsigned depth) {
    static const uint32_t wide_operations[] = {SpvOpIAddCarry, SpvOpISubBorrow, SpvOpUMulExtended,
                                               SpvOpSMulExtended};
    uint32_t opcode = program_shape_of(program, type).is_signed
                          ? SpvOpSMulExtended
                          : PROGRAM_ITEM(program, wide_operations);
    Id pair = build_new_global(program->builder, SpvOpTypeStruct, 0, WORDS(type, type));
    Id both = operate(program, (Operation){opcode, 2, ANY}, pair, type, depth);
    return program_emit(program, SpvOpCompositeExtract, type,
                        WORDS(both, random_below(program->random, 2)));
}

// Operations of one family are what folding merges, so each family has a table of its own.
static Id integer_value(Program *program, Id type, unsigned depth) {
    static const Operation sums[] = {{SpvOpIAdd, 2, ANY}, {SpvOpISub, 2, ANY},
                                     {SpvOpIMul, 2, ANY}, {SpvOpSNegate, 1, ANY},
                                     {SpvOpIAdd, 2, ANY}, {SpvOpISub, 2, ANY}};
    static const Operation quotients[] = {{SpvOpSDiv, 2, DIVISOR}, {SpvOpUDiv, 2, DIVISOR},
                                          {SpvOpSRem, 2, DIVISOR}, {SpvOpSMod, 2, DIVISOR},
                                          {SpvOpUMod, 2, DIVISOR}, {SpvOpIMul, 2, ANY}};
    static const Operation bit_operations[] = {{SpvOpBitwiseAnd, 2, ANY},
                                               {SpvOpBitwiseOr, 2, ANY},
                                               {SpvOpBitwiseXor, 2, ANY},
                                               {SpvOpNot, 1, ANY},
                                               {SpvOpShiftLeftLogical, 2, SHIFT},
                                               {SpvOpShiftRightLogical, 2, SHIFT},
                                               {SpvOpShiftRightArithmetic, 2, SHIFT}};
    static const Builtin integer_builtins[] = {{GLSLstd450SAbs, OpenCLstd_SAbs, 1, false},
                                               {GLSLstd450SSign, OpenCLstd_Clz, 1, false},
                                               {GLSLstd450SMin, OpenCLstd_SMin, 2, false},
                                               {GLSLstd450UMin, OpenCLstd_UMin, 2, false},
                                               {GLSLstd450SMax, OpenCLstd_SMax, 2, false},
                                               {GLSLstd450UMax, OpenCLstd_UMax, 2, false},
                                               {GLSLstd450SClamp, OpenCLstd_SClamp, 3, false},
                                               {GLSLstd450UClamp, OpenCLstd_UClamp, 3, false},
                                               {GLSLstd450FindILsb, OpenCLstd_Ctz, 1, true},
                                               {GLSLstd450FindSMsb, OpenCLstd_Popcount, 1, true},
                                               {GLSLstd450FindUMsb, OpenCLstd_UAbs, 1, true}};
    enum { SUM, QUOTIENT, BITS, BUILTIN, FIELD, WIDE };
    static const int integer_families[] = {SUM,  SUM,  SUM,  SUM,     QUOTIENT, QUOTIENT,
                                           BITS, BITS, BITS, BUILTIN, FIELD,    WIDE};
    switch (PROGRAM_ITEM(program, integer_families)) {
    case QUOTIENT:
        return operate(program, PROGRAM_ITEM(program, quotients), type, type, depth);
    case BITS:
        return operate(program, PROGRAM_ITEM(program, bit_operations), type, type, depth);
    case BUILTIN:
        return call_builtin(program, PROGRAM_ITEM(program, integer_builtins), type, depth);
    case FIELD:
        return bit_field(program, type, depth);
    case WIDE:
        return extended_precision(program, type, depth);
    default:
        return operate(program, PROGRAM_ITEM(program, sums), type, type, depth);
    }
}

// The two halves come as a struct, or the second through a pointer.
static Id split_float(Program *program, Id type, unsigned depth) {
    Random *random = program->random;
    bool is_modf = random_one_in(random, 2);
    Id second = is_modf ? type
                        : program_type_with_lanes(program, program->int_type,
                                                  program_shape_of(program, type).lanes);
    Id value = program_operand(program, type, depth);
    if (program->is_kernel || random_one_in(random, 2)) {
        Id pointer = program_variable(program, SpvStorageClassFunction, second).pointer;
        uint32_t instruction = program->is_kernel ? (is_modf ? OpenCLstd_Modf : OpenCLstd_Frexp)
                                                  : (is_modf ? GLSLstd450Modf : GLSLstd450Frexp);
        return program_emit_extended(program, instruction, type, WORDS(value, pointer));
    }
    Id pair = build_new_global(program->builder, SpvOpTypeStruct, 0, WORDS(type, second));
    Id both = program_emit_extended(program, is_modf ? GLSLstd450ModfStruct : GLSLstd450FrexpStruct,
                                    pair, WORDS(value));
    return program_emit(program, SpvOpCompositeExtract, type, WORDS(both, 0));
}

static Id float_value(Program *program, Id type, unsigned depth) {
    static const Operation float_operations[] = {
        {SpvOpFAdd, 2, ANY},     {SpvOpFSub, 2, ANY},    {SpvOpFMul, 2, ANY},
        {SpvOpFDiv, 2, ANY},     {SpvOpFNegate, 1, ANY}, {SpvOpFAdd, 2, ANY},
        {SpvOpFSub, 2, ANY},     {SpvOpFMul, 2, ANY},    {SpvOpFDiv, 2, DIVISOR},
        {SpvOpFRem, 2, DIVISOR}, {SpvOpFMod, 2, DIVISOR}};
    static const Builtin exact_builtins[] = {{GLSLstd450FAbs, OpenCLstd_Fabs, 1, false},
                                             {GLSLstd450FSign, OpenCLstd_Sign, 1, false},
                                             {GLSLstd450Floor, OpenCLstd_Floor, 1, false},
                                             {GLSLstd450Ceil, OpenCLstd_Ceil, 1, false},
                                             {GLSLstd450Trunc, OpenCLstd_Trunc, 1, false},
                                             {GLSLstd450RoundEven, OpenCLstd_Rint, 1, false},
                                             {GLSLstd450FMin, OpenCLstd_FMin_common, 2, false},
                                             {GLSLstd450FMax, OpenCLstd_FMax_common, 2, false},
                                             {GLSLstd450NMin, OpenCLstd_Fmin, 2, false},
                                             {GLSLstd450NMax, OpenCLstd_Fmax, 2, false},
                                             {GLSLstd450FClamp, OpenCLstd_FClamp, 3, false},
                                             {GLSLstd450NClamp, OpenCLstd_Mad, 3, false},
                                             {GLSLstd450FMix, OpenCLstd_Mix, 3, false},
                                             {GLSLstd450Fma, OpenCLstd_Fma, 3, false},
                                             {GLSLstd450Step, OpenCLstd_Step, 2, false},
                                             {GLSLstd450Fract, OpenCLstd_Round, 1, false}};
    static const Builtin rounded_builtins[] = {
        {GLSLstd450Sin, OpenCLstd_Sin, 1, true},
        {GLSLstd450Cos, OpenCLstd_Cos, 1, true},
        {GLSLstd450Tan, OpenCLstd_Tan, 1, true},
        {GLSLstd450Asin, OpenCLstd_Asin, 1, true},
        {GLSLstd450Acos, OpenCLstd_Acos, 1, true},
        {GLSLstd450Atan, OpenCLstd_Atan, 1, true},
        {GLSLstd450Atan2, OpenCLstd_Atan2, 2, true},
        {GLSLstd450Pow, OpenCLstd_Pow, 2, true},
        {GLSLstd450Exp, OpenCLstd_Exp, 1, true},
        {GLSLstd450Log, OpenCLstd_Log, 1, true},
        {GLSLstd450Exp2, OpenCLstd_Exp2, 1, true},
        {GLSLstd450Log2, OpenCLstd_Log2, 1, true},
        {GLSLstd450Sqrt, OpenCLstd_Sqrt, 1, false},
        {GLSLstd450InverseSqrt, OpenCLstd_Rsqrt, 1, false},
        {GLSLstd450Sinh, OpenCLstd_Sinh, 1, true},
        {GLSLstd450Acosh, OpenCLstd_Acosh, 1, true},
        {GLSLstd450Radians, OpenCLstd_Radians, 1, true},
        {GLSLstd450SmoothStep, OpenCLstd_Smoothstep, 3, false},
        {GLSLstd450Reflect, OpenCLstd_Fdim, 2, false},
        {GLSLstd450FaceForward, OpenCLstd_Mad, 3, false},
        {GLSLstd450Normalize, OpenCLstd_Cbrt, 1, false}};
    enum { OPERATOR, EXACT, ROUNDED, SPLIT, QUANTIZE };
    static const int float_families[] = {OPERATOR, OPERATOR, OPERATOR, OPERATOR, OPERATOR,
                                         OPERATOR, OPERATOR, EXACT,    EXACT,    EXACT,
                                         ROUNDED,  SPLIT,    QUANTIZE};
    switch (PROGRAM_ITEM(program, float_families)) {
    case EXACT:
        return call_builtin(program, PROGRAM_ITEM(program, exact_builtins), type, depth);
    case ROUNDED:
        return call_builtin(program, PROGRAM_ITEM(program, rounded_builtins), type, depth);
    case SPLIT:
        return split_float(program, type, depth);
    case QUANTIZE:
        return program->is_kernel || program_shape_of(program, type).width != 32
                   ? 0
                   : operate(program, (Operation){SpvOpQuantizeToF16, 1, ANY}, type, type, depth);
    default:
        return operate(program, PROGRAM_ITEM(program, float_operations), type, type, depth);
    }
}

// The comparisons of each kind have consecutive opcodes.
static Id boolean_value(Program *program, Id type, unsigned depth) {
    Random *random = program->random;
    uint32_t lanes = program_shape_of(program, type).lanes;
    if (lanes == 1 && random_one_in(random, 10))
        return operate(program, (Operation){random_one_in(random, 2) ? SpvOpAny : SpvOpAll, 1, ANY},
                       type, program_type_with_lanes(program, type, 2 + random_below(random, 3)),
                       depth);
    Shape compared = program_shape(program, random_one_in(random, 4) ? SCALAR_BOOL : SCALAR_NONE);
    compared.lanes = lanes;
    Operation test = {.operand_count = 2};
    if (compared.scalar == SCALAR_INT) {
        test.opcode = SpvOpIEqual + random_below(random, SpvOpSLessThanEqual - SpvOpIEqual + 1);
    } else if (compared.scalar == SCALAR_BOOL) {
        test.opcode =
            SpvOpLogicalEqual + random_below(random, SpvOpLogicalNot - SpvOpLogicalEqual + 1);
        test.operand_count = test.opcode == SpvOpLogicalNot ? 1 : 2;
    } else if (random_one_in(random, 12)) {
        test = (Operation){random_one_in(random, 2) ? SpvOpIsNan : SpvOpIsInf, 1, ANY};
    } else {
        test.opcode =
            SpvOpFOrdEqual + random_below(random, SpvOpFUnordGreaterThanEqual - SpvOpFOrdEqual + 1);
    }
    return operate(program, test, type, build_shape_type(program->builder, compared), depth);
}

Id program_arithmetic(Program *program, Id type, unsigned depth) {
    switch (program_shape_of(program, type).scalar) {
    case SCALAR_INT:
        return integer_value(program, type, depth);
    case SCALAR_FLOAT:
        return float_value(program, type, depth);
    case SCALAR_BOOL:
        return boolean_value(program, type, depth);
    default:
        return 0;
    }
}
