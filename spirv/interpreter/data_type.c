#include "spirv/interpreter/machine.h"

enum { TYPE_DEPTH_MAX = 32, TYPE_SIZE_MAX = 1 << 30 };

static uint32_t checked_size(Machine *machine, uint64_t size) {
    if (size > TYPE_SIZE_MAX)
        machine_stop(machine, CAUSE_MEMORY_LIMIT, "a type is too large");
    return (uint32_t)size;
}

static uint64_t aligned(uint64_t size, uint32_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

static uint32_t counted_lanes(uint64_t count) {
    return count > LANES_MAX ? LANES_MAX + 1 : (uint32_t)count;
}

static void contain(Machine *machine, DataType *type, const DataType *part) {
    if (part->depth >= TYPE_DEPTH_MAX)
        machine_stop(machine, CAUSE_MEMORY_LIMIT, "a type is too deep");
    type->depth = part->depth >= type->depth ? part->depth + 1 : type->depth;
    type->has_boolean |= part->has_boolean;
}

static void define_scalar(Machine *machine, DataType *type, DataKind kind, uint32_t width) {
    if (width != 8 && width != 16 && width != 32 && width != 64)
        machine_stop(machine, CAUSE_UNSUPPORTED, "an odd width");
    type->kind = kind;
    type->width = width;
    type->size = type->alignment = width / 8;
}

static void define_sequence(Machine *machine, DataType *type, DataKind kind, uint64_t count) {
    const DataType *element = machine_type(machine, instruction_operand(machine->instruction, 1));
    machine_require(machine, count > 0 && (kind != DATA_VECTOR || element->kind < DATA_VECTOR) &&
                                 (kind != DATA_MATRIX || element->kind == DATA_VECTOR));
    contain(machine, type, element);
    type->kind = kind;
    type->element = element;
    type->count = checked_size(machine, count);
    type->stride = element->size;
    type->lane_count = counted_lanes(count * element->lane_count);
    // A vector of three takes the room of four.
    type->size =
        checked_size(machine, (count + (kind == DATA_VECTOR && count == 3)) * type->stride);
    type->alignment = kind == DATA_VECTOR ? type->size : element->alignment;
    if (kind != DATA_ARRAY) {
        type->scalar = element->scalar;
        type->width = element->width;
        type->is_signed = element->is_signed;
    }
}

static void qualify_members(Machine *machine, const Definition *definition, DataMember *members,
                            size_t count, unsigned wanted) {
    for (const Decoration *each = definition->decorations; each; each = each->next) {
        machine_charge(machine, 1);
        if (each->member < count)
            members[each->member].qualifiers |= decoration_qualifier(each->kind) & wanted;
    }
}

static void define_struct(Machine *machine, DataType *type) {
    const Definition *definition = type->definition;
    Words ids = instruction_words(definition->instruction, 1);
    bool is_packed = decoration_find(machine, definition, NO_MEMBER, SpvDecorationCPacked);
    DataMember *members = MACHINE_ARRAY(machine, DataMember, ids.count);
    uint32_t size = 0, lanes = 0;
    type->alignment = 1;
    for (size_t i = 0; i < ids.count; i++) {
        const DataType *member = machine_type(machine, ids.data[i]);
        uint32_t alignment = is_packed ? 1 : member->alignment;
        contain(machine, type, member);
        members[i] =
            (DataMember){member, checked_size(machine, aligned(size, alignment)), lanes, 0};
        size = checked_size(machine, (uint64_t)members[i].offset + member->size);
        lanes = counted_lanes(lanes + member->lane_count);
        type->alignment = alignment > type->alignment ? alignment : type->alignment;
    }
    qualify_members(machine, definition, members, ids.count, QUALIFIER_RELAXED);
    type->kind = DATA_STRUCT;
    type->members = members;
    type->count = (uint32_t)ids.count;
    type->lane_count = lanes ? lanes : 1;
    type->size = checked_size(machine, aligned(size, type->alignment));
}

const DataType *data_type_define(Machine *machine, const Definition *definition) {
    const Instruction *instruction = definition->instruction;
    uint32_t first = instruction_operand(instruction, 1),
             second = instruction_operand(instruction, 2);
    DataType *type = MACHINE_ARRAY(machine, DataType, 1);
    *type = (DataType){.definition = definition, .scalar = type, .lane_count = 1};
    define_scalar(machine, type, DATA_VOID, 64);
    switch (instruction->opcode) {
    case SpvOpTypeVoid:
    case SpvOpTypeFunction:
        break;
    case SpvOpTypeBool:
        define_scalar(machine, type, DATA_BOOL, 8);
        type->has_boolean = true;
        break;
    case SpvOpTypeInt:
        define_scalar(machine, type, DATA_INT, first);
        type->is_signed = second;
        break;
    case SpvOpTypeFloat:
        if (instruction->count > 2 || first == 8)
            machine_stop(machine, CAUSE_UNSUPPORTED, "another encoding");
        define_scalar(machine, type, DATA_FLOAT, first);
        break;
    case SpvOpTypePointer:
        define_scalar(machine, type, DATA_POINTER, machine->interpreter->pointer_width);
        type->storage = first;
        type->pointee = id_map_get(definition->ids, second);
        break;
    case SpvOpTypeImage:
    case SpvOpTypeSampledImage:
        type->kind = DATA_IMAGE;
        break;
    case SpvOpTypeSampler:
    case SpvOpTypeAccelerationStructureKHR:
        type->kind = DATA_SAMPLER;
        break;
    case SpvOpTypeVector:
        define_sequence(machine, type, DATA_VECTOR, second);
        break;
    case SpvOpTypeMatrix:
        define_sequence(machine, type, DATA_MATRIX, second);
        break;
    case SpvOpTypeArray:
        define_sequence(machine, type, DATA_ARRAY,
                        machine_choose(machine, *machine_value(machine, second).lanes, "length"));
        break;
    case SpvOpTypeRuntimeArray:
        define_sequence(machine, type, DATA_ARRAY, RUNTIME_ARRAY_LENGTH);
        break;
    case SpvOpTypeStruct:
        define_struct(machine, type);
        break;
    default:
        machine_stop(machine, CAUSE_UNSUPPORTED, "");
    }
    return type;
}

// What a struct's member says of the matrices in it.
typedef struct {
    uint32_t stride;
    bool is_row_major;
} MatrixLayout;

static uint32_t required(Machine *machine, uint32_t decoration) {
    if (decoration == GRAMMAR_ABSENT)
        machine_stop(machine, CAUSE_UNSUPPORTED, "a buffer without a layout");
    return checked_size(machine, decoration);
}

static DataType *with_stride(Machine *machine, const DataType *type, const DataType *element,
                             uint32_t stride) {
    DataType *copy = MACHINE_ARRAY(machine, DataType, 1);
    *copy = *type;
    copy->element = element;
    copy->stride = stride;
    uint32_t last = type->kind == DATA_ARRAY && stride > element->size ? stride : element->size;
    copy->size = checked_size(machine, (uint64_t)(type->count - 1) * stride + last);
    return copy;
}

static const DataType *lay_out(Machine *machine, const DataType *type, MatrixLayout matrix) {
    machine_charge(machine, 1);
    switch (type->kind) {
    case DATA_VECTOR:
        return with_stride(machine, type, type->element, type->stride);
    case DATA_MATRIX: {
        uint32_t major = required(machine, matrix.stride), minor = type->scalar->size;
        const DataType *column =
            with_stride(machine, type->element, type->scalar, matrix.is_row_major ? major : minor);
        return with_stride(machine, type, column, matrix.is_row_major ? minor : major);
    }
    case DATA_ARRAY:
        return with_stride(machine, type, lay_out(machine, type->element, matrix),
                           required(machine, decoration_value(machine, type->definition, NO_MEMBER,
                                                              SpvDecorationArrayStride)));
    case DATA_STRUCT:
        return data_type_laid_out(machine, type);
    case DATA_BOOL:
        machine_stop(machine, CAUSE_UNSUPPORTED, "a Boolean in a buffer");
    default:
        return type;
    }
}

const DataType *data_type_laid_out(Machine *machine, const DataType *type) {
    if (type->kind != DATA_STRUCT)
        machine_stop(machine, CAUSE_UNSUPPORTED, "a buffer that is no struct");
    const Definition *definition = type->definition;
    DataType *copy = MACHINE_ARRAY(machine, DataType, 1);
    DataMember *members = MACHINE_ARRAY(machine, DataMember, type->count);
    *copy = *type;
    copy->members = members;
    copy->size = 0;
    for (uint32_t i = 0; i < type->count; i++) {
        MatrixLayout matrix = {decoration_value(machine, definition, i, SpvDecorationMatrixStride),
                               decoration_find(machine, definition, i, SpvDecorationRowMajor)};
        members[i] = type->members[i];
        members[i].type = lay_out(machine, members[i].type, matrix);
        members[i].offset =
            required(machine, decoration_value(machine, definition, i, SpvDecorationOffset));
        uint32_t end = checked_size(machine, (uint64_t)members[i].offset + members[i].type->size);
        copy->size = end > copy->size ? end : copy->size;
    }
    // These hold for the buffer alone: a compiler may make a temporary of the same type.
    qualify_members(machine, definition, members, type->count,
                    QUALIFIER_NON_WRITABLE | QUALIFIER_NON_READABLE);
    return copy;
}

NumberKind data_type_number_kind(const DataType *scalar) {
    return scalar->kind == DATA_FLOAT  ? NUMBER_FLOAT
           : scalar->kind == DATA_BOOL ? NUMBER_BOOL
           : scalar->is_signed         ? NUMBER_SIGNED
                                       : NUMBER_UNSIGNED;
}

void data_walk(const DataMember *whole, DataVisitor visit, void *context) {
    if (!data_type_is_composite(whole->type))
        visit(context, whole);
    for (uint32_t i = 0; i < whole->type->count; i++) {
        DataMember part = data_type_member(whole->type, i);
        part.offset += whole->offset;
        part.first_lane += whole->first_lane;
        part.qualifiers |= whole->qualifiers;
        if (data_type_is_composite(part.type))
            data_walk(&part, visit, context);
        else
            visit(context, &part);
    }
}
