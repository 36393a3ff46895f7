// Values from a shader's built-in functions: geometry, packing, subgroups and vendors' extensions.
#include "mutators/spirv/programs/program.h"

#include <ctype.h>
#include <spirv/unified1/GLSL.std.450.h>

// The signature has a letter and a number of lanes for the result, and then for each operand:
// float, double, int, uint or long. A capital letter asks for a constant.
typedef struct {
    const char *set;
    uint32_t instruction;
    const char *signature;
} Intrinsic;

#define GLSL "GLSL.std.450"
#define AMD_GCN "SPV_AMD_gcn_shader"
#define AMD_BALLOT "SPV_AMD_shader_ballot"

static Id type_of_code(Program *program, const char *code) {
    char kind = (char)tolower(code[0]);
    Shape shape = {kind == 'f' || kind == 'd' ? SCALAR_FLOAT : SCALAR_INT,
                   kind == 'd' || kind == 'l' ? 64 : 32, kind == 'i', (uint32_t)(code[1] - '0')};
    return build_shape_type(program->builder, shape);
}

static Id fixed_signature(Program *program, Id type, unsigned depth) {
    static const Intrinsic intrinsics[] = {{GLSL, GLSLstd450Length, "f1f3"},
                                           {GLSL, GLSLstd450Distance, "f1f1f1"},
                                           {GLSL, GLSLstd450Cross, "f3f3f3"},
                                           {GLSL, GLSLstd450Refract, "f2f2f2f1"},
                                           {GLSL, GLSLstd450Refract, "f1f1f1f1"},
                                           {GLSL, GLSLstd450Ldexp, "f2f2i2"},
                                           {GLSL, GLSLstd450PackSnorm4x8, "u1f4"},
                                           {GLSL, GLSLstd450PackUnorm4x8, "u1f4"},
                                           {GLSL, GLSLstd450PackSnorm2x16, "u1f2"},
                                           {GLSL, GLSLstd450PackUnorm2x16, "u1f2"},
                                           {GLSL, GLSLstd450PackHalf2x16, "u1f2"},
                                           {GLSL, GLSLstd450PackDouble2x32, "d1u2"},
                                           {GLSL, GLSLstd450UnpackSnorm4x8, "f4u1"},
                                           {GLSL, GLSLstd450UnpackUnorm4x8, "f4u1"},
                                           {GLSL, GLSLstd450UnpackSnorm2x16, "f2u1"},
                                           {GLSL, GLSLstd450UnpackUnorm2x16, "f2u1"},
                                           {GLSL, GLSLstd450UnpackHalf2x16, "f2u1"},
                                           {GLSL, GLSLstd450UnpackDouble2x32, "u2d1"},
                                           {AMD_GCN, 1, "f1f3"},
                                           {AMD_GCN, 2, "f2f3"},
                                           {AMD_GCN, 3, "l1"},
                                           {AMD_BALLOT, 1, "f1f1U4"},
                                           {AMD_BALLOT, 2, "u1u1U3"},
                                           {AMD_BALLOT, 3, "i1i1i1u1"},
                                           {AMD_BALLOT, 4, "u1l1"}};
    const Intrinsic *intrinsic = &PROGRAM_ITEM(program, intrinsics);
    Id operands[3];
    size_t count = 0;
    for (const char *code = intrinsic->signature + 2; *code; code += 2)
        operands[count++] =
            isupper(*code) ? program_constant_between(program, type_of_code(program, code), 0, 3)
                           : program_operand(program, type_of_code(program, code), depth);
    Id result =
        program_emit_in_set(program, intrinsic->set, intrinsic->instruction,
                            type_of_code(program, intrinsic->signature), (Words){operands, count});
    return program_convert(program, result, type);
}

// The set has min, max and mid, each for floats, unsigned and signed integers.
static Id trinary(Program *program, Id type, unsigned depth) {
    Shape shape = program_shape_of(program, type);
    if (shape.scalar == SCALAR_BOOL)
        return 0;
    uint32_t instruction = 1 + 3 * random_below(program->random, 3) +
                           (shape.scalar == SCALAR_INT ? 1U + shape.is_signed : 0);
    Id operands[3];
    for (size_t i = 0; i < COUNT_OF(operands); i++)
        operands[i] = program_operand(program, type, i ? 0 : depth);
    return program_emit_in_set(program, "SPV_AMD_shader_trinary_minmax", instruction, type,
                               (Words){operands, COUNT_OF(operands)});
}

static Id determinant(Program *program, Id type, unsigned depth) {
    uint32_t size = 2 + random_below(program->random, 3);
    Id column = build_shape_type(program->builder, (Shape){SCALAR_FLOAT, 32, false, size});
    Id matrix = program_operand(program, program_matrix_type(program, column, size), depth);
    return program_convert(program,
                           program_emit_extended(program, GLSLstd450Determinant,
                                                 type_member(program->module, column, 0),
                                                 WORDS(matrix)),
                           type);
}

// The arithmetic ones are consecutive: sum and product, three minima, three maxima, bitwise,
// logical.
static uint32_t reduction_opcode(Program *program, Shape shape) {
    Random *random = program->random;
    bool is_float = shape.scalar == SCALAR_FLOAT;
    if (shape.scalar == SCALAR_BOOL)
        return SpvOpGroupNonUniformLogicalAnd + random_below(random, 3);
    if (!is_float && random_one_in(random, 3))
        return SpvOpGroupNonUniformBitwiseAnd + random_below(random, 3);
    if (random_one_in(random, 2))
        return SpvOpGroupNonUniformIAdd + 2 * random_below(random, 2) + is_float;
    return SpvOpGroupNonUniformSMin + 3 * random_below(random, 2) +
           (is_float ? 2 : !shape.is_signed);
}

static Id subgroup(Program *program, Id type, unsigned depth) {
    static const uint32_t exchanges[] = {
        SpvOpGroupNonUniformBroadcastFirst, SpvOpGroupNonUniformBroadcast,
        SpvOpGroupNonUniformShuffle,        SpvOpGroupNonUniformShuffleXor,
        SpvOpGroupNonUniformShuffleUp,      SpvOpGroupNonUniformShuffleDown,
        SpvOpGroupNonUniformQuadBroadcast,  SpvOpGroupNonUniformQuadSwap,
        SpvOpGroupNonUniformAllEqual};
    Builder *builder = program->builder;
    if (!build_version(builder, 3))
        return 0;
    Id scope = build_uint(builder, SpvScopeSubgroup), value = program_operand(program, type, depth);
    if (random_one_in(program->random, 2)) {
        uint32_t operation = random_below(program->random, SpvGroupOperationClusteredReduce + 1);
        bool is_clustered = operation == SpvGroupOperationClusteredReduce;
        build_capability(builder, is_clustered ? SpvCapabilityGroupNonUniformClustered
                                               : SpvCapabilityGroupNonUniformArithmetic);
        Id operands[] = {scope, operation, value, build_uint(builder, 4)};
        return program_emit(program, reduction_opcode(program, program_shape_of(program, type)),
                            type, (Words){operands, 3U + is_clustered});
    }
    uint32_t opcode = PROGRAM_ITEM(program, exchanges);
    build_support(builder, grammar_opcode(opcode));
    bool is_vote = opcode == SpvOpGroupNonUniformAllEqual;
    Id operands[] = {scope, value, build_uint(builder, random_below(program->random, 3))};
    Id result = program_emit(
        program, opcode, is_vote ? program->bool_type : type,
        (Words){operands, is_vote || opcode == SpvOpGroupNonUniformBroadcastFirst ? 2 : 3});
    return program_convert(program, result, type);
}

static Id array_length(Program *program, Id type, unsigned depth) {
    (void)depth;
    for (size_t i = program->global_count; i-- > 0;) {
        const Place *buffer = &program->globals[i];
        uint32_t last = type_member_count(program->module, buffer->type) - 1;
        if (id_is(program->module, buffer->type, SpvOpTypeStruct) &&
            id_is(program->module, type_member(program->module, buffer->type, last),
                  SpvOpTypeRuntimeArray)) {
            build_interface(program->builder, buffer->pointer);
            return program_convert(program,
                                   program_emit(program, SpvOpArrayLength, program->uint_type,
                                                WORDS(buffer->pointer, last)),
                                   type);
        }
    }
    return 0;
}

static Id interpolation(Program *program, Id type, unsigned depth) {
    Place input;
    if (program->stage != SpvExecutionModelFragment ||
        !program_pick_variable(program, false, &input) || input.storage != SpvStorageClassInput ||
        module_decoration(program->module, input.pointer, SpvDecorationBuiltIn))
        return 0;
    Selector selector = program_draw_selector(program, input, true);
    input = program_select(program, input, &selector);
    Shape shape = program_shape_of(program, input.type);
    if (shape.scalar != SCALAR_FLOAT || shape.width != 32)
        return 0;
    build_capability(program->builder, SpvCapabilityInterpolationFunction);
    uint32_t instruction = GLSLstd450InterpolateAtCentroid + random_below(program->random, 3);
    Id operands[2] = {input.pointer};
    if (instruction != GLSLstd450InterpolateAtCentroid)
        operands[1] = program_operand(
            program,
            type_of_code(program, instruction == GLSLstd450InterpolateAtSample ? "i1" : "f2"),
            depth);
    return program_convert(program,
                           program_emit_extended(program, instruction, input.type,
                                                 (Words){operands, operands[1] ? 2 : 1}),
                           type);
}

Id program_intrinsic(Program *program, Id type, unsigned depth) {
    static const ExpressionForm intrinsic_forms[] = {
        fixed_signature, fixed_signature, fixed_signature, trinary,      determinant,
        subgroup,        subgroup,        array_length,    interpolation};
    // Most programs do without, so that an interpreter can run them.
    if (program->is_kernel || !program->style.has_intrinsics ||
        !program_shape_of(program, type).scalar)
        return 0;
    return PROGRAM_ITEM(program, intrinsic_forms)(program, type, depth);
}
