// The rules are those of the Vulkan specification, "Offset and Stride Assignment".
#include "mutators/spirv/parts/blocks.h"

enum { MEMBERS_MAX = 3, NESTING_MAX = 2, EXTENDED_ALIGNMENT = 16 };

typedef struct {
    Id type;
    uint32_t size;
    uint32_t alignment;
    uint32_t matrix_stride; // of the matrix that it is, or is an array of; otherwise 0
    bool row_major;
} Placed;

typedef struct {
    Builder *builder;
    uint32_t least_alignment; // of arrays, structs and matrices
} Rules;

static uint32_t round_up(uint32_t value, uint32_t alignment) {
    return (value + alignment - 1) / alignment * alignment;
}

static uint32_t larger(uint32_t left, uint32_t right) {
    return left > right ? left : right;
}

static uint32_t vector_alignment(uint32_t width, uint32_t lanes) {
    return width / 8 * (lanes == 3 ? 4 : lanes);
}

static Placed place_numbers(const Rules *rules) {
    Builder *builder = rules->builder;
    Shape shape = builder_random_shape(builder, random_one_in(builder->random, 2) ? SCALAR_INT
                                                                                  : SCALAR_FLOAT);
    shape.width = larger(shape.width, 32);
    Placed placed = {.type = build_shape_type(builder, shape),
                     .size = shape.width / 8 * shape.lanes,
                     .alignment = vector_alignment(shape.width, shape.lanes)};
    if (shape.scalar != SCALAR_FLOAT || shape.lanes < 2 || random_one_in(builder->random, 2))
        return placed;
    uint32_t columns = 2 + random_below(builder->random, 3);
    placed.type = build_global(builder, SpvOpTypeMatrix, 0, WORDS(placed.type, columns));
    placed.row_major = random_one_in(builder->random, 2);
    placed.alignment =
        larger(vector_alignment(shape.width, placed.row_major ? columns : shape.lanes),
               rules->least_alignment);
    placed.matrix_stride = placed.alignment;
    placed.size = placed.matrix_stride * (placed.row_major ? shape.lanes : columns);
    return placed;
}

// A length of 0 makes a runtime array.
static Placed place_array(const Rules *rules, Placed element, uint32_t length) {
    Builder *builder = rules->builder;
    Placed array = element;
    array.alignment = larger(element.alignment, rules->least_alignment);
    uint32_t stride = round_up(element.size, array.alignment);
    array.size = stride * length;
    array.type = length ? build_new_global(builder, SpvOpTypeArray, 0,
                                           WORDS(element.type, build_uint(builder, length)))
                        : build_new_global(builder, SpvOpTypeRuntimeArray, 0, WORDS(element.type));
    build_decoration(builder, array.type, WORDS(SpvDecorationArrayStride, stride));
    return array;
}

static Placed place_struct(const Rules *rules, unsigned depth, bool open_ended);

static Placed place_any(const Rules *rules, unsigned depth) {
    Random *random = rules->builder->random;
    unsigned form = depth > 0 ? random_below(random, 6) : 5;
    if (form == 0)
        return place_struct(rules, depth - 1, false);
    if (form > 2)
        return place_numbers(rules);
    Placed element = place_any(rules, depth - 1);
    return place_array(rules, element, 1 + random_below(random, 3));
}

static Placed place_struct(const Rules *rules, unsigned depth, bool open_ended) {
    Builder *builder = rules->builder;
    Placed members[MEMBERS_MAX];
    Id types[MEMBERS_MAX];
    uint32_t count = 1 + random_below(builder->random, MEMBERS_MAX);
    for (uint32_t index = 0; index < count; index++) {
        members[index] = place_any(rules, depth);
        if (open_ended && index == count - 1)
            members[index] = place_array(rules, members[index], 0);
        types[index] = members[index].type;
    }
    Placed whole = {.type = build_new_global(builder, SpvOpTypeStruct, 0, (Words){types, count}),
                    .alignment = rules->least_alignment};
    for (uint32_t index = 0; index < count; index++) {
        const Placed *member = &members[index];
        uint32_t offset = round_up(whole.size, member->alignment);
        build_member_decoration(builder, whole.type, index, WORDS(SpvDecorationOffset, offset));
        if (member->matrix_stride) {
            build_member_decoration(builder, whole.type, index,
                                    WORDS(SpvDecorationMatrixStride, member->matrix_stride));
            build_member_decoration(
                builder, whole.type, index,
                WORDS(member->row_major ? SpvDecorationRowMajor : SpvDecorationColMajor));
        }
        whole.size = offset + member->size;
        whole.alignment = larger(whole.alignment, member->alignment);
    }
    whole.size = round_up(whole.size, whole.alignment);
    return whole;
}

Id build_buffer(Builder *builder, uint32_t storage) {
    Rules rules = {builder, storage == SpvStorageClassUniform ? EXTENDED_ALIGNMENT : 1};
    bool open_ended = storage == SpvStorageClassStorageBuffer && random_one_in(builder->random, 2);
    Id block = place_struct(&rules, NESTING_MAX, open_ended).type;
    build_decoration(builder, block, WORDS(SpvDecorationBlock));
    return build_pointer(builder, storage, block);
}
