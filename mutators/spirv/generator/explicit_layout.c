// Gives types the offsets and strides that buffers need.
#include "mutators/spirv/generator/generate.h"

enum { TYPES_MAX = 24, MEMBERS_MAX = 20, SLOT = 16 };

typedef struct {
    Id type;
    uint32_t size;
    uint32_t alignment;
    uint32_t matrix_stride; // if it is a matrix, or an array of them
} Laid;

typedef struct {
    Builder *builder;
    LayoutRule rule;
    unsigned budget;
    bool is_row_major; // the member that is being laid out
} Layout;

static uint32_t round_up(uint32_t size, uint32_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

static uint32_t larger(uint32_t left, uint32_t right) {
    return left > right ? left : right;
}

static uint32_t aggregate_alignment(const Layout *layout) {
    return layout->rule.is_extended ? SLOT : 1;
}

static uint32_t vector_alignment(const Layout *layout, Shape shape) {
    return shape.width / 8 * (layout->rule.is_scalar ? 1 : shape.lanes == 3 ? 4 : shape.lanes);
}

// A relaxed vector needs only its component's alignment, if it stays within one slot.
static uint32_t offset_of(const Layout *layout, Laid member, uint32_t end) {
    Shape shape = type_shape(layout->builder->module, member.type);
    if (layout->rule.has_gaps && random_one_in(layout->builder->random, 3))
        end += member.alignment << random_below(layout->builder->random, 3);
    uint32_t packed =
        layout->rule.is_relaxed && shape.width >= 8 ? round_up(end, shape.width / 8) : 0;
    return packed && packed % SLOT + member.size <= SLOT ? packed : round_up(end, member.alignment);
}

static Laid lay_out_matrix(const Layout *layout, Id matrix) {
    const Module *module = layout->builder->module;
    Shape line = type_shape(module, type_member(module, matrix, 0));
    uint32_t count = type_member_count(module, matrix);
    if (layout->is_row_major) {
        uint32_t rows = line.lanes;
        line.lanes = count;
        count = rows;
    }
    uint32_t alignment = larger(vector_alignment(layout, line), aggregate_alignment(layout));
    uint32_t stride = round_up(line.width / 8 * line.lanes, alignment);
    return (Laid){matrix, stride * count, alignment, stride};
}

static Laid lay_out(Layout *layout, Id type);

static Laid lay_out_array(Layout *layout, const Instruction *array) {
    Builder *builder = layout->builder;
    uint32_t length = type_member_count(builder->module, instruction_result(array));
    Laid laid = lay_out(layout, instruction_operand(array, 1));
    laid.alignment = larger(laid.alignment, aggregate_alignment(layout));
    uint32_t stride = round_up(laid.size, laid.alignment);
    if (layout->rule.has_gaps && random_one_in(builder->random, 4))
        stride += larger(laid.alignment, SLOT);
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
    bool is_row_major[MEMBERS_MAX], is_relaxed = layout->rule.is_relaxed;
    layout->rule.is_relaxed = false; // a nested struct may start anywhere in a slot
    for (size_t i = 0; i < count; i++) {
        layout->is_row_major = is_row_major[i] = random_one_in(builder->random, 2);
        members[i] = lay_out(layout, member_types.data[i]);
        types[i] = members[i].type;
    }
    layout->rule.is_relaxed = is_relaxed;
    Laid laid = {.type = build_new_global(builder, SpvOpTypeStruct, 0, (Words){types, count}),
                 .alignment = aggregate_alignment(layout)};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t offset = offset_of(layout, members[i], laid.size);
        build_member_decoration(builder, laid.type, i, WORDS(SpvDecorationOffset, offset));
        if (members[i].matrix_stride) {
            uint32_t order = is_row_major[i] ? SpvDecorationRowMajor : SpvDecorationColMajor;
            build_member_decoration(builder, laid.type, i, WORDS(order));
            build_member_decoration(builder, laid.type, i,
                                    WORDS(SpvDecorationMatrixStride, members[i].matrix_stride));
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
        return (Laid){type, shape.width / 8 * shape.lanes, vector_alignment(layout, shape), 0};
    if (instruction_is(definition, SpvOpTypeMatrix))
        return lay_out_matrix(layout, type);
    if (layout->budget) {
        layout->budget--;
        if (instruction_is(definition, SpvOpTypeStruct))
            return lay_out_struct(layout, instruction_words(definition, 1));
        if (instruction_is(definition, SpvOpTypeArray) ||
            instruction_is(definition, SpvOpTypeRuntimeArray))
            return lay_out_array(layout, definition);
    }
    return (Laid){type, 8, 8, 0};
}

Id generate_layout(Builder *builder, Id type) {
    Layout layout = {
        builder, {.is_extended = !random_one_in(builder->random, 4)}, TYPES_MAX, false};
    return lay_out(&layout, type).type;
}

Id generate_block(Builder *builder, Words members, LayoutRule rule) {
    Layout layout = {builder, rule, TYPES_MAX, false};
    return lay_out_struct(&layout, members).type;
}
