// Gives types the offsets and strides that buffers need.
#include "mutators/spirv/generator/generate.h"

enum { TYPES_MAX = 24, MEMBERS_MAX = 8, MATRIX_STRIDE = 32 };

typedef struct {
    Id type;
    uint32_t size;
    uint32_t alignment;
    bool has_matrix; // it is a matrix, or an array of them
} Laid;

typedef struct {
    Builder *builder;
    uint32_t aggregate_alignment; // 16 as uniform buffers need it, or 1 as storage buffers allow
    unsigned budget;
} Layout;

static uint32_t round_up(uint32_t size, uint32_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

static uint32_t larger(uint32_t left, uint32_t right) {
    return left > right ? left : right;
}

static Laid lay_out(Layout *layout, Id type);

static Laid lay_out_array(Layout *layout, const Instruction *array) {
    Builder *builder = layout->builder;
    uint32_t length = type_member_count(builder->module, instruction_result(array));
    Laid laid = lay_out(layout, instruction_operand(array, 1));
    laid.alignment = larger(laid.alignment, layout->aggregate_alignment);
    uint32_t stride = round_up(laid.size, laid.alignment);
    laid.size = stride * length;
    laid.type = build_new_global(builder, array->opcode, 0,
                                 array->opcode == SpvOpTypeArray
                                     ? WORDS(laid.type, instruction_operand(array, 2))
                                     : WORDS(laid.type));
    build_decoration(builder, laid.type, WORDS(SpvDecorationArrayStride, stride));
    return laid;
}

static Laid lay_out_struct(Layout *layout, Words member_types) {
    Builder *builder = layout->builder;
    size_t count = member_types.count < MEMBERS_MAX ? member_types.count : MEMBERS_MAX;
    Laid members[MEMBERS_MAX];
    Id types[MEMBERS_MAX];
    for (size_t i = 0; i < count; i++) {
        members[i] = lay_out(layout, member_types.data[i]);
        types[i] = members[i].type;
    }
    Laid laid = {.type = build_new_global(builder, SpvOpTypeStruct, 0, (Words){types, count}),
                 .alignment = layout->aggregate_alignment};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t offset = round_up(laid.size, members[i].alignment);
        build_member_decoration(builder, laid.type, i, WORDS(SpvDecorationOffset, offset));
        if (members[i].has_matrix) {
            uint32_t order =
                random_one_in(builder->random, 2) ? SpvDecorationRowMajor : SpvDecorationColMajor;
            build_member_decoration(builder, laid.type, i, WORDS(order));
            build_member_decoration(builder, laid.type, i,
                                    WORDS(SpvDecorationMatrixStride, MATRIX_STRIDE));
        }
        laid.size = offset + members[i].size;
        laid.alignment = larger(laid.alignment, members[i].alignment);
    }
    laid.size = round_up(laid.size, laid.alignment);
    return laid;
}

static Laid lay_out(Layout *layout, Id type) {
    Builder *builder = layout->builder;
    const Instruction *definition = module_definition(builder->module, type);
    Shape shape = type_shape(builder->module, type);
    if (shape.scalar == SCALAR_BOOL) {
        shape = (Shape){SCALAR_INT, 32, false, shape.lanes};
        type = build_shape_type(builder, shape);
    }
    if (shape.width >= 8 && shape.width <= 64 && shape.lanes >= 1 && shape.lanes <= 16)
        return (Laid){type, shape.width / 8 * shape.lanes,
                      shape.width / 8 * (shape.lanes == 3 ? 4 : shape.lanes), false};
    if (instruction_is(definition, SpvOpTypeMatrix))
        return (Laid){type, 4 * MATRIX_STRIDE, MATRIX_STRIDE, true};
    if (layout->budget) {
        layout->budget--;
        if (instruction_is(definition, SpvOpTypeStruct))
            return lay_out_struct(layout, instruction_words(definition, 1));
        if (instruction_is(definition, SpvOpTypeArray) ||
            instruction_is(definition, SpvOpTypeRuntimeArray))
            return lay_out_array(layout, definition);
    }
    return (Laid){type, 8, 8, false};
}

Id generate_layout(Builder *builder, Id type) {
    Layout layout = {builder, random_one_in(builder->random, 4) ? 1 : 16, TYPES_MAX};
    return lay_out(&layout, type).type;
}

Id generate_block(Builder *builder, Words members, bool is_uniform) {
    Layout layout = {builder, is_uniform ? 16 : 1, TYPES_MAX};
    return lay_out_struct(&layout, members).type;
}
