// Passes an operand through new code, which optimizers then try to see through.
#include "mutators/spirv/mutation.h"
#include "mutators/spirv/parts/code.h"
#include "mutators/spirv/parts/operations.h"
#include "mutators/spirv/parts/slots.h"

enum { NESTING_MAX = 4, LANES_MAX = 4 };

static bool refill(const Slot *slot, Id value) {
    instruction_set(slot->user, slot->index, value);
    return value != slot->value;
}

// Algebraic rewrites match an operation that feeds another.
static bool feed_through_operations(Builder *builder) {
    Slot slot = pick_or_build_slot(builder);
    Shape shape = type_shape(builder->module, slot.type);
    if (shape.scalar == SCALAR_NONE)
        return false;
    Id value = slot.value;
    for (unsigned left = 1 + random_below(builder->random, 3); left > 0; left--) {
        const Operation *operation = operation_random(builder->random, shape.scalar);
        uint32_t opcode = operation->opcodes[shape.scalar];
        if (operation->compares ||
            (shape.is_signed && (opcode == SpvOpUDiv || opcode == SpvOpUMod)))
            continue;
        Id operands[] = {value, value};
        if (operation->operand_count == 2) {
            Id constant = build_random_constant(builder, slot.type);
            operands[random_below(builder->random, 2)] = constant;
        }
        value = build_operation(builder, opcode, slot.type,
                                (Words){operands, operation->operand_count});
    }
    return refill(&slot, value);
}

static bool convert_there_and_back(Builder *builder) {
    Slot slot = pick_or_build_slot(builder);
    if (type_shape(builder->module, slot.type).scalar == SCALAR_NONE)
        return false;
    Id other = build_shape_type(builder, builder_random_shape(builder, SCALAR_NONE));
    Id converted = build_conversion(builder, slot.value, slot.type, other);
    return refill(&slot, build_conversion(builder, converted, other, slot.type));
}

static Id build_shuffle(Builder *builder, Id vector, Shape shape) {
    Random *random = builder->random;
    Shape other = shape;
    other.lanes = 2 + random_below(random, LANES_MAX - 1);
    Id operands[2 + LANES_MAX] = {vector, vector};
    Id second = build_value(builder, build_shape_type(builder, other));
    operands[random_below(random, 2)] = second;
    for (uint32_t lane = 0; lane < shape.lanes; lane++) // all ones selects no lane
        operands[2 + lane] =
            random_one_in(random, 8) ? UINT32_MAX : random_below(random, shape.lanes + other.lanes);
    return build_operation(builder, SpvOpVectorShuffle, build_shape_type(builder, shape),
                           (Words){operands, 2 + shape.lanes});
}

static Id build_lane_change(Builder *builder, Id vector, Shape shape) {
    Id type = build_shape_type(builder, shape);
    Id scalar = build_value(builder, type_member(builder->module, type, 0));
    uint32_t lane = random_below(builder->random, shape.lanes);
    if (random_one_in(builder->random, 3))
        return build_operation(builder, SpvOpVectorInsertDynamic, type,
                               WORDS(vector, scalar, build_uint(builder, lane)));
    return build_operation(builder, SpvOpCompositeInsert, type, WORDS(scalar, vector, lane));
}

static bool shuffle_lanes(Builder *builder) {
    Slot slot = pick_or_build_slot(builder);
    Shape shape = type_shape(builder->module, slot.type);
    if (shape.scalar == SCALAR_NONE)
        return false;
    if (shape.lanes < 2 || shape.lanes > LANES_MAX)
        shape.lanes = 2 + random_below(builder->random, LANES_MAX - 1);
    Id type = build_shape_type(builder, shape);
    Id vector = build_conversion(builder, slot.value, slot.type, type);
    for (unsigned left = 1 + random_below(builder->random, 3); left > 0; left--)
        vector = random_one_in(builder->random, 3) ? build_lane_change(builder, vector, shape)
                                                   : build_shuffle(builder, vector, shape);
    return refill(&slot, build_conversion(builder, vector, type, slot.type));
}

// Packs a value into nested structs and arrays, and takes it out again.
static bool nest_value(Builder *builder) {
    Slot slot = pick_or_build_slot(builder);
    Random *random = builder->random;
    size_t depth = 1 + random_below(random, NESTING_MAX);
    uint32_t extraction[1 + NESTING_MAX] = {slot.value};
    Id type = slot.type;
    for (size_t level = depth; level > 0; level--) {
        bool is_array = random_one_in(random, 2);
        uint32_t position = extraction[level] = random_below(random, 2);
        Id types[] = {type, type};
        if (!is_array)
            types[!position] = build_random_type(builder, 0);
        type = is_array ? build_array_type(builder, type, 2)
                        : build_new_global(builder, SpvOpTypeStruct, 0, (Words){types, 2});
        Id members[] = {extraction[0], extraction[0]};
        if (random_one_in(random, 2)) {
            Id rest = (random_one_in(random, 2) ? build_null : build_undef)(builder, type);
            extraction[0] = build_operation(builder, SpvOpCompositeInsert, type,
                                            WORDS(extraction[0], rest, position));
        } else {
            members[!position] = build_value(builder, types[!position]);
            extraction[0] =
                build_operation(builder, SpvOpCompositeConstruct, type, (Words){members, 2});
        }
    }
    return refill(&slot, build_operation(builder, SpvOpCompositeExtract, slot.type,
                                         (Words){extraction, 1 + depth}));
}

static bool spill_value(Builder *builder) {
    Slot slot = pick_or_build_slot(builder);
    Id variable = build_variable(builder, SpvStorageClassFunction, slot.type);
    if (random_one_in(builder->random, 3)) {
        Id initializer = build_random_constant(builder, slot.type);
        instruction_append(builder->module, module_definition(builder->module, variable),
                           initializer);
    }
    build_code(builder, SpvOpStore, 0, WORDS(variable, slot.value));
    if (random_one_in(builder->random, 3)) {
        Id copy = build_variable(builder, SpvStorageClassFunction, slot.type);
        build_code(builder, SpvOpCopyMemory, 0, WORDS(copy, variable));
        variable = copy;
    }
    return refill(&slot, build_operation(builder, SpvOpLoad, slot.type, WORDS(variable)));
}

static const SpirvMutation mutations[] = {
    PRESERVING("value-operation", 4, feed_through_operations,
               "pass an operand through a few more operations"),
    PRESERVING("value-convert", 2, convert_there_and_back,
               "convert an operand to another type and back"),
    PRESERVING("value-shuffle", 3, shuffle_lanes, "pass an operand through shuffles and inserts"),
    PRESERVING("value-nest", 3, nest_value, "pass an operand through nested structs and arrays"),
    PRESERVING("value-spill", 2, spill_value, "pass an operand through a local variable"),
};

const MutationGroup data_flow_mutations = MUTATION_GROUP(mutations);
