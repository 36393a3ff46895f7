// Builds, takes apart and multiplies vectors, matrices, arrays and structs.
#include "mutators/spirv/programs/program.h"

#include <spirv/unified1/GLSL.std.450.h>

enum { PATH_MAX_DEPTH = 4 };

static uint32_t random_lanes(Program *program) {
    uint32_t lanes = program_shape(program, SCALAR_NONE).lanes;
    return lanes > 1 && lanes <= 4 ? lanes : 2 + random_below(program->random, 3);
}

// Literal indexes into `type`, at least one. Returns the type that they select.
static Id draw_path(Program *program, Id type, uint32_t path[PATH_MAX_DEPTH], size_t *count) {
    *count = 0;
    for (uint32_t members;
         *count < PATH_MAX_DEPTH && (members = type_member_count(program->module, type));) {
        path[*count] = random_below(program->random, members);
        type = type_member(program->module, type, path[(*count)++]);
        if (random_one_in(program->random, 3))
            break;
    }
    return type;
}

static Id construct(Program *program, Id type, unsigned depth) {
    uint32_t count = type_member_count(program->module, type), used = 0;
    if (count == 0 || count > MEMBERS_MAX)
        return 0;
    Id members[MEMBERS_MAX];
    // A vector may be made of shorter ones, or of another vector's lanes.
    bool is_vector = id_is(program->module, type, SpvOpTypeVector);
    Id source = random_one_in(program->random, 3) ? program_expression(program, type, 0) : 0;
    for (uint32_t i = 0; i < count; i++) {
        Id member = type_member(program->module, type, i);
        if (is_vector && count > 2 && i + 2 <= count && random_one_in(program->random, 4)) {
            members[used++] =
                program_operand(program, program_type_with_lanes(program, type, 2), depth);
            i++;
        } else {
            members[used++] =
                source && !random_one_in(program->random, 8)
                    ? program_emit(program, SpvOpCompositeExtract, member, WORDS(source, i))
                    : program_operand(program, member, depth > 0 && count <= 3 ? depth - 1 : 0);
        }
    }
    return program_emit(program, SpvOpCompositeConstruct, type, (Words){members, used});
}

static Id insert(Program *program, Id type, unsigned depth) {
    uint32_t members = type_member_count(program->module, type);
    if (members == 0)
        return 0;
    // Front ends fill a composite member by member, starting from anything.
    bool fills = members <= 4 && random_one_in(program->random, 3);
    Id whole = fills ? build_undef(program->builder, type) : program_operand(program, type, depth);
    for (uint32_t i = 0, count = fills ? members : 1 + random_below(program->random, 3); i < count;
         i++) {
        Id operands[2 + PATH_MAX_DEPTH] = {0, whole, i};
        size_t length = 1;
        Id part = fills ? type_member(program->module, type, i)
                        : draw_path(program, type, operands + 2, &length);
        operands[0] = program_operand(program, part, i ? 0 : depth);
        whole = program_emit(program, SpvOpCompositeInsert, type, (Words){operands, 2 + length});
    }
    return whole;
}

static Id enclosing_type(Program *program, Id type) {
    Random *random = program->random;
    Shape shape = program_shape_of(program, type);
    if (shape.lanes == 1 && !random_one_in(random, 4))
        return program_type_with_lanes(program, type, random_lanes(program));
    if (shape.scalar == SCALAR_FLOAT && shape.lanes > 1 && !program->is_kernel &&
        random_one_in(random, 2))
        return program_matrix_type(program, type, random_lanes(program));
    return random_one_in(random, 2)
               ? build_array_type(program->builder, type, 2)
               : build_new_global(program->builder, SpvOpTypeStruct, 0, WORDS(type, type));
}

static Id extract(Program *program, Id type, unsigned depth) {
    Id operands[1 + PATH_MAX_DEPTH] = {program_recall(program, 0)};
    size_t length;
    if (draw_path(program, value_type(program->module, operands[0]), operands + 1, &length) ==
            type &&
        length)
        return program_emit(program, SpvOpCompositeExtract, type, (Words){operands, 1 + length});
    Id whole = enclosing_type(program, type);
    Id composite = program_operand(program, whole, depth + random_one_in(program->random, 3));
    uint32_t index = random_below(program->random, type_member_count(program->module, whole));
    return program_emit(program, SpvOpCompositeExtract, type, WORDS(composite, index));
}

static Id shuffle(Program *program, Id type, unsigned depth) {
    Random *random = program->random;
    uint32_t lanes = program_shape_of(program, type).lanes, available = 0;
    if (lanes < 2 || lanes > MEMBERS_MAX)
        return 0;
    Id operands[2 + MEMBERS_MAX];
    for (size_t i = 0; i < 2; i++) {
        uint32_t own = random_one_in(random, 2) ? lanes : random_lanes(program);
        operands[i] = program_operand(program, program_type_with_lanes(program, type, own), depth);
        available += own;
    }
    uint32_t run = random_one_in(random, 3) ? random_below(random, available) : UINT32_MAX;
    for (uint32_t i = 0; i < lanes; i++)
        operands[2 + i] = program->style.is_wild && random_one_in(random, 6) ? UINT32_MAX
                          : run != UINT32_MAX                                ? (run + i) % available
                                              : random_below(random, available);
    return program_emit(program, SpvOpVectorShuffle, type, (Words){operands, 2 + lanes});
}

static Id dynamic_lane(Program *program, Id type, unsigned depth) {
    uint32_t lanes = program_shape_of(program, type).lanes;
    if (lanes == 0)
        return 0;
    uint32_t length = lanes > 1 ? lanes : random_lanes(program);
    Id vector = program_operand(program, program_type_with_lanes(program, type, length), depth);
    Id index = program_index(program, length).id;
    if (lanes == 1)
        return program_emit(program, SpvOpVectorExtractDynamic, type, WORDS(vector, index));
    Id lane = program_operand(program, type_member(program->module, type, 0), depth);
    return program_emit(program, SpvOpVectorInsertDynamic, type, WORDS(vector, lane, index));
}

static Id product(Program *program, uint32_t opcode, Id type, Id left_type, Id right_type,
                  unsigned depth) {
    Id left = program_operand(program, left_type, depth);
    return program_emit(program, opcode, type,
                        WORDS(left, program_operand(program, right_type, depth)));
}

static Id matrix_product(Program *program, Id type, unsigned depth) {
    Id column = type_member(program->module, type, 0);
    uint32_t columns = type_member_count(program->module, type), inner = random_lanes(program);
    uint32_t rows = program_shape_of(program, column).lanes;
    Id row = program_type_with_lanes(program, column, columns);
    switch (random_below(program->random, 5)) {
    case 0:
        return product(program, SpvOpMatrixTimesScalar, type, type,
                       type_member(program->module, column, 0), depth);
    case 1:
        return product(program, SpvOpOuterProduct, type, column, row, depth);
    case 2:
        return program_emit(
            program, SpvOpTranspose, type,
            WORDS(program_operand(program, program_matrix_type(program, row, rows), depth)));
    case 3:
        return rows != columns
                   ? 0
                   : program_emit_extended(program, GLSLstd450MatrixInverse, type,
                                           WORDS(program_operand(program, type, depth)));
    default: {
        Id left = program_matrix_type(program, column, inner);
        Id right =
            program_matrix_type(program, program_type_with_lanes(program, column, inner), columns);
        return product(program, SpvOpMatrixTimesMatrix, type, left, right, depth);
    }
    }
}

static Id linear_algebra(Program *program, Id type, unsigned depth) {
    Shape shape = program_shape_of(program, type);
    if (id_is(program->module, type, SpvOpTypeMatrix))
        return matrix_product(program, type, depth);
    if (shape.scalar != SCALAR_FLOAT)
        return 0;
    uint32_t inner = random_lanes(program);
    Id vector = program_type_with_lanes(program, type, inner);
    if (shape.lanes == 1)
        return product(program, SpvOpDot, type, vector, vector, depth);
    if (program->is_kernel || random_one_in(program->random, 3))
        return product(program, SpvOpVectorTimesScalar, type, type,
                       type_member(program->module, type, 0), depth);
    if (random_one_in(program->random, 2))
        return product(program, SpvOpMatrixTimesVector, type,
                       program_matrix_type(program, type, inner), vector, depth);
    return product(program, SpvOpVectorTimesMatrix, type, vector,
                   program_matrix_type(program, vector, shape.lanes), depth);
}

Id program_composite(Program *program, Id type, unsigned depth) {
    static const ExpressionForm composite_forms[] = {
        construct, construct, insert,       extract,        extract,
        shuffle,   shuffle,   dynamic_lane, linear_algebra, linear_algebra};
    return PROGRAM_ITEM(program, composite_forms)(program, type, depth);
}
