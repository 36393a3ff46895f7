// Finds or makes types and constants.
#include "mutators/spirv/builder.h"

#include "base/memory.h"

enum { CONSTITUENTS_MAX = 16 };

Id build_void_type(Builder *builder) {
    return build_global(builder, SpvOpTypeVoid, 0, NO_WORDS);
}

Id build_bool_type(Builder *builder) {
    return build_global(builder, SpvOpTypeBool, 0, NO_WORDS);
}

Id build_int_type(Builder *builder, uint32_t width, bool is_signed) {
    build_support_for_size(builder, SpvOpTypeInt, width);
    return build_global(builder, SpvOpTypeInt, 0,
                        WORDS(width, is_signed && !builder_is_kernel(builder)));
}

Id build_float_type(Builder *builder, uint32_t width) {
    build_support_for_size(builder, SpvOpTypeFloat, width);
    return build_global(builder, SpvOpTypeFloat, 0, WORDS(width));
}

Id build_vector_type(Builder *builder, Id component, uint32_t lanes) {
    if (lanes == 1)
        return component;
    build_support_for_size(builder, SpvOpTypeVector, lanes);
    return build_global(builder, SpvOpTypeVector, 0, WORDS(component, lanes));
}

Id build_shape_type(Builder *builder, Shape shape) {
    Id scalar = shape.scalar == SCALAR_INT ? build_int_type(builder, shape.width, shape.is_signed)
                : shape.scalar == SCALAR_FLOAT ? build_float_type(builder, shape.width)
                                               : build_bool_type(builder);
    return build_vector_type(builder, scalar, shape.lanes);
}

// An existing array may have a layout, which most storage classes forbid.
Id build_array_type(Builder *builder, Id element, uint32_t length) {
    Id count = build_uint(builder, length);
    Id array = build_global(builder, SpvOpTypeArray, 0, WORDS(element, count));
    if (module_decoration(builder->module, array, SpvDecorationArrayStride))
        return build_new_global(builder, SpvOpTypeArray, 0, WORDS(element, count));
    return array;
}

Id build_pointer_type(Builder *builder, uint32_t storage, Id pointee) {
    build_support(builder, grammar_enumerant(KIND_StorageClass, storage));
    return build_global(builder, SpvOpTypePointer, 0, WORDS(storage, pointee));
}

Shape builder_random_shape(Builder *builder, ScalarKind scalar) {
    static const ScalarKind scalars[] = {SCALAR_BOOL, SCALAR_INT, SCALAR_INT, SCALAR_FLOAT,
                                         SCALAR_FLOAT};
    static const uint32_t int_widths[] = {8, 16, 32, 32, 32, 32, 32, 64};
    static const uint32_t float_widths[] = {16, 32, 32, 32, 32, 64};
    static const uint32_t lanes[] = {1, 1, 1, 1, 2, 3, 4};
    Random *random = builder->random;
    bool kernel = builder_is_kernel(builder);
    Shape shape = {.scalar = scalar == SCALAR_NONE ? RANDOM_ITEM(random, scalars) : scalar};
    shape.lanes = RANDOM_ITEM(random, lanes);
    if (kernel && random_one_in(random, 16))
        shape.lanes = 8U << random_below(random, 2);
    if (shape.scalar == SCALAR_INT) {
        shape.width = RANDOM_ITEM(random, int_widths);
        shape.is_signed = !kernel && random_one_in(random, 3);
    } else if (shape.scalar == SCALAR_FLOAT) {
        shape.width = RANDOM_ITEM(random, float_widths);
    }
    return shape;
}

Id build_random_type(Builder *builder, unsigned depth) {
    Random *random = builder->random;
    unsigned form = depth ? random_below(random, 8) : 7;
    if (form == 0 && !builder_is_kernel(builder)) {
        Shape column = builder_random_shape(builder, SCALAR_FLOAT);
        column.lanes = 2 + random_below(random, 3);
        Id column_type = build_shape_type(builder, column);
        return build_global(builder, SpvOpTypeMatrix, 0,
                            WORDS(column_type, 2 + random_below(random, 3)));
    }
    if (form == 1) {
        Id element = build_random_type(builder, depth - 1);
        return build_array_type(builder, element, 1 + random_below(random, 4));
    }
    if (form == 2 || form == 3) {
        Id members[3];
        size_t count = 1 + random_below(random, COUNT_OF(members));
        for (size_t i = 0; i < count; i++)
            members[i] = build_random_type(builder, depth - 1);
        return build_new_global(builder, SpvOpTypeStruct, 0, (Words){members, count});
    }
    return build_shape_type(builder, builder_random_shape(builder, SCALAR_NONE));
}

static Id build_scalar_constant(Builder *builder, Id type, Shape shape, uint64_t bits) {
    if (shape.scalar == SCALAR_BOOL)
        return build_global(builder, bits ? SpvOpConstantTrue : SpvOpConstantFalse, type, NO_WORDS);
    if (shape.width > 32)
        return build_global(builder, SpvOpConstant, type,
                            WORDS((uint32_t)bits, (uint32_t)(bits >> 32)));
    uint32_t word = (uint32_t)bits;
    if (shape.width > 0 && shape.width < 32) {
        uint32_t high_bits = UINT32_MAX << shape.width;
        bool negative = shape.is_signed && word >> (shape.width - 1) & 1;
        word = negative ? word | high_bits : word & ~high_bits;
    }
    return build_global(builder, SpvOpConstant, type, WORDS(word));
}

Id build_constant(Builder *builder, Id type, uint64_t bits) {
    Shape shape = type_shape(builder->module, type);
    if (shape.scalar == SCALAR_NONE || shape.lanes > CONSTITUENTS_MAX)
        return build_null(builder, type);
    Id component = type_member(builder->module, type, 0);
    if (!component)
        return build_scalar_constant(builder, type, shape, bits);
    Id lanes[CONSTITUENTS_MAX] = {build_scalar_constant(builder, component, shape, bits)};
    for (size_t i = 1; i < shape.lanes; i++)
        lanes[i] = lanes[0];
    return build_global(builder, SpvOpConstantComposite, type, (Words){lanes, shape.lanes});
}

Id build_uint(Builder *builder, uint32_t value) {
    return build_global(builder, SpvOpConstant, build_int_type(builder, 32, false), WORDS(value));
}

Id build_null(Builder *builder, Id type) {
    return build_global(builder, SpvOpConstantNull, type, NO_WORDS);
}

Id build_undef(Builder *builder, Id type) {
    return build_global(builder, SpvOpUndef, type, NO_WORDS);
}

static uint64_t random_bits(Random *random, Shape shape) {
    if (shape.scalar == SCALAR_BOOL)
        return random_below(random, 2);
    unsigned width = shape.width >= 16 && shape.width <= 64 ? shape.width : 8;
    uint64_t sign = (uint64_t)1 << (width - 1);
    if (shape.scalar == SCALAR_INT) {
        const uint64_t boundaries[] = {UINT64_MAX, sign, sign - 1, width, random_next(random)};
        return random_percent(random, 75) ? random_below(random, 5)
                                          : RANDOM_ITEM(random, boundaries);
    }
    unsigned fraction_bits = width == 64 ? 52 : width == 32 ? 23 : width == 16 ? 10 : 3;
    uint64_t exponent_step = (uint64_t)1 << fraction_bits;
    uint64_t two = sign >> 1;
    uint64_t one = two - exponent_step;
    uint64_t infinity = sign - exponent_step;
    const uint64_t values[] = {0,          0,
                               one,        one,
                               one | sign, two,
                               sign,       infinity,
                               1,          one - exponent_step,
                               sign - 1,   random_next(random)};
    return RANDOM_ITEM(random, values);
}

static Id build_nested_constant(Builder *builder, Id type, unsigned *budget) {
    const Module *module = builder->module;
    Shape shape = type_shape(module, type);
    if (shape.scalar != SCALAR_NONE && (shape.lanes == 1 || random_one_in(builder->random, 2)))
        return build_constant(builder, type, random_bits(builder->random, shape));
    uint32_t count = type_member_count(module, type);
    if (count == 0 || count > *budget || random_one_in(builder->random, 4))
        return build_null(builder, type);
    *budget -= count;
    Id members[CONSTITUENTS_MAX];
    for (uint32_t i = 0; i < count; i++)
        members[i] = build_nested_constant(builder, type_member(module, type, i), budget);
    return build_global(builder, SpvOpConstantComposite, type, (Words){members, count});
}

Id build_random_constant(Builder *builder, Id type) {
    unsigned budget = CONSTITUENTS_MAX;
    return build_nested_constant(builder, type, &budget);
}
