// The types of a program, and conversions between them.
#include "mutators/spirv/programs/program.h"

Shape program_shape_of(const Program *program, Id type) {
    return type_shape(program->module, type);
}

Shape program_shape(Program *program, ScalarKind scalar) {
    const Style *style = &program->style;
    size_t first = random_below(program->random, style->palette_size);
    for (size_t i = 0; i < style->palette_size; i++) {
        Shape shape = style->palette[(first + i) % style->palette_size];
        if (scalar == SCALAR_NONE || shape.scalar == scalar)
            return shape;
    }
    return (Shape){scalar, scalar == SCALAR_BOOL ? 0 : 32, scalar == SCALAR_INT, 1};
}

Id program_simple_type(Program *program) {
    return build_shape_type(program->builder, program_shape(program, SCALAR_NONE));
}

Id program_type_with_lanes(Program *program, Id type, uint32_t lanes) {
    Shape shape = program_shape_of(program, type);
    shape.lanes = lanes;
    return build_shape_type(program->builder, shape);
}

Id program_matrix_type(Program *program, Id column, uint32_t columns) {
    return build_global(program->builder, SpvOpTypeMatrix, 0, WORDS(column, columns));
}

Id program_external_type(Program *program) {
    Shape shape = program_shape(program, SCALAR_NONE);
    if (shape.scalar == SCALAR_BOOL)
        shape.scalar = SCALAR_FLOAT;
    if (shape.width < 16 || !program_has(program, "narrow and wide external types"))
        shape.width = 32;
    if (shape.width == 16 && !program->is_kernel) {
        build_capability(program->builder, SpvCapabilityUniformAndStorageBuffer16BitAccess);
        build_capability(program->builder, SpvCapabilityStoragePushConstant16);
        if (program->stage != SpvExecutionModelGLCompute)
            build_capability(program->builder, SpvCapabilityStorageInputOutput16);
    }
    return build_shape_type(program->builder, shape);
}

Id program_float_type(Program *program, uint32_t lanes) {
    return build_shape_type(program->builder, (Shape){SCALAR_FLOAT, 32, false, lanes});
}

static Id member_type(Program *program, unsigned depth, bool is_external) {
    if (depth > 0 && random_one_in(program->random, 3))
        return program_aggregate_type(program, depth - 1, is_external);
    return is_external ? program_external_type(program) : program_simple_type(program);
}

Id program_aggregate_type(Program *program, unsigned depth, bool is_external) {
    enum { ARRAY, STRUCT, MATRIX };
    static const int aggregate_forms[] = {ARRAY, ARRAY, STRUCT, STRUCT, MATRIX};
    Random *random = program->random;
    int form = PROGRAM_ITEM(program, aggregate_forms);
    if (form == MATRIX && !program->is_kernel) {
        Shape column = program_shape(program, SCALAR_FLOAT);
        column.width = is_external ? 32 : column.width;
        column.lanes = column.lanes > 1 ? column.lanes : 2 + random_below(random, 3);
        uint32_t columns = random_one_in(random, 2) ? column.lanes : 2 + random_below(random, 3);
        return program_matrix_type(program, build_shape_type(program->builder, column), columns);
    }
    if (form == ARRAY) {
        Id element = member_type(program, depth, is_external);
        return build_array_type(program->builder, element,
                                depth ? 1 + random_below(random, 4)
                                      : program_count(program, 4, MEMBERS_MAX));
    }
    Id members[MEMBERS_MAX];
    size_t count = program_count(program, 4, depth ? 10 : MEMBERS_MAX);
    for (size_t i = 0; i < count; i++)
        members[i] = member_type(program, count > 4 ? 0 : depth, is_external);
    return build_new_global(program->builder, SpvOpTypeStruct, 0, (Words){members, count});
}

Id program_type_without_layout(Program *program, Id type) {
    const Module *module = program->module;
    uint32_t count = type_member_count(module, type);
    if (id_is(module, type, SpvOpTypeArray))
        return build_array_type(program->builder,
                                program_type_without_layout(program, type_member(module, type, 0)),
                                count);
    if (!id_is(module, type, SpvOpTypeStruct) || count > MEMBERS_MAX)
        return type;
    Id members[MEMBERS_MAX];
    for (uint32_t i = 0; i < count; i++)
        members[i] = program_type_without_layout(program, type_member(module, type, i));
    return build_new_global(program->builder, SpvOpTypeStruct, 0, (Words){members, count});
}

static Id convert_lanes(Program *program, Id value, uint32_t lanes) {
    Id type = value_type(program->module, value);
    uint32_t from = program_shape_of(program, type).lanes;
    if (from == lanes || lanes > MEMBERS_MAX)
        return value;
    Id result = program_type_with_lanes(program, type, lanes);
    if (lanes == 1)
        return program_emit(program, SpvOpCompositeExtract, result,
                            WORDS(value, random_below(program->random, from)));
    Id operands[2 + MEMBERS_MAX] = {value, value};
    for (uint32_t i = 0; i < lanes; i++)
        operands[2 + i] = from == 1 ? value : i % from;
    return from == 1
               ? program_emit(program, SpvOpCompositeConstruct, result, (Words){operands, lanes})
               : program_emit(program, SpvOpVectorShuffle, result, (Words){operands, 2 + lanes});
}

static Id convert_integer(Program *program, Id value, Shape from, Id type) {
    Shape to = program_shape_of(program, type);
    if (to.scalar == SCALAR_FLOAT)
        return program_emit(program, from.is_signed ? SpvOpConvertSToF : SpvOpConvertUToF, type,
                            WORDS(value));
    if (from.width == to.width)
        return program_emit(program, SpvOpBitcast, type, WORDS(value));
    bool extends_sign = to.is_signed || random_one_in(program->random, 4);
    return program_emit(program, extends_sign ? SpvOpSConvert : SpvOpUConvert, type, WORDS(value));
}

// A float that is out of the integer's range has no defined conversion, so it is first made small.
static Id convert_float(Program *program, Id value, Shape from, Id type) {
    Shape to = program_shape_of(program, type);
    if (to.scalar == SCALAR_FLOAT)
        return program_emit(program, SpvOpFConvert, type, WORDS(value));
    if (from.width == to.width && random_one_in(program->random, 2))
        return program_emit(program, SpvOpBitcast, type, WORDS(value));
    if (!program->style.is_wild && !id_is(program->module, value, SpvOpConstant)) {
        Id own = value_type(program->module, value);
        Id test = build_shape_type(program->builder, (Shape){SCALAR_BOOL, .lanes = from.lanes});
        Id one = program_constant_between(program, own, 1, 1);
        Id is_large = program_emit(program, SpvOpFUnordGreaterThan, test,
                                   WORDS(value, program_constant_between(program, own, 100, 100)));
        Id is_small = program_emit(program, SpvOpFOrdLessThan, test, WORDS(value, one));
        Id is_out = program_emit(program, SpvOpLogicalOr, test, WORDS(is_large, is_small));
        value = program_emit(program, SpvOpSelect, own, WORDS(is_out, one, value));
    }
    return program_emit(program, to.is_signed ? SpvOpConvertFToS : SpvOpConvertFToU, type,
                        WORDS(value));
}

static Id convert_simple(Program *program, Id value, Id type) {
    Shape to = program_shape_of(program, type);
    value = convert_lanes(program, value, to.lanes);
    Id own = value_type(program->module, value);
    Shape from = program_shape_of(program, own);
    if (own == type)
        return value;
    if (from.scalar == SCALAR_BOOL) {
        Id if_true = program_constant_between(program, type, 1, 1);
        return program_emit(program, SpvOpSelect, type,
                            WORDS(value, if_true, build_constant(program->builder, type, 0)));
    }
    if (to.scalar == SCALAR_BOOL)
        return program_emit(program,
                            from.scalar == SCALAR_INT ? SpvOpINotEqual : SpvOpFUnordNotEqual, type,
                            WORDS(value, build_constant(program->builder, own, 0)));
    return from.scalar == SCALAR_INT ? convert_integer(program, value, from, type)
                                     : convert_float(program, value, from, type);
}

static Id convert_members(Program *program, Id value, Id type, unsigned *budget) {
    const Module *module = program->module;
    Id own = value_type(module, value);
    uint32_t count = type_member_count(module, type);
    if (own == type)
        return value;
    if (program_shape_of(program, own).scalar && program_shape_of(program, type).scalar)
        return convert_simple(program, value, type);
    if (count == 0 || count != type_member_count(module, own) || count > *budget)
        return 0;
    *budget -= count;
    Id members[MEMBERS_MAX];
    for (uint32_t i = 0; i < count; i++) {
        Id member = program_emit(program, SpvOpCompositeExtract, type_member(module, own, i),
                                 WORDS(value, i));
        if (!(members[i] = convert_members(program, member, type_member(module, type, i), budget)))
            return 0;
    }
    return program_emit(program, SpvOpCompositeConstruct, type, (Words){members, count});
}

Id program_convert(Program *program, Id value, Id type) {
    unsigned budget = MEMBERS_MAX;
    return convert_members(program, value, type, &budget);
}
