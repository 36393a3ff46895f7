// Variables, loads, stores and the arithmetic of pointers.
#include "spirv/interpreter/objects.h"

// How many buffers a member of an array of buffers holds.
static uint32_t buffers_in(const DataType *type) {
    uint32_t count = 1;
    for (; type->kind == DATA_ARRAY; type = type->element)
        count *= type->count;
    return count;
}

static void select_member(Machine *machine, Reference *reference, int64_t index) {
    const DataType *type = reference->type;
    bool is_inside = index >= 0 && index < type->count;
    machine_require(machine,
                    data_type_is_composite(type) && (is_inside || type->kind != DATA_STRUCT));
    DataMember member = data_type_member(type, is_inside ? (uint32_t)index : 0);
    reference->is_out_of_bounds |= !is_inside;
    reference->type = member.type;
    reference->qualifiers |= member.qualifiers;
    if (reference->object) {
        bool is_member = type->kind == DATA_STRUCT;
        reference->array_start = reference->offset + (is_member ? member.offset : 0);
        reference->array_end = reference->array_start + (is_member ? member.type : type)->size;
        reference_advance(reference, 1, member.offset);
    } else {
        reference_advance(reference, index, buffers_in(member.type));
    }
    variable_select_buffer(machine, reference);
}

static uint32_t element_stride(Machine *machine, Datum pointer, const Reference *reference) {
    if (!reference->object)
        machine_stop(machine, CAUSE_UNSUPPORTED, "an array of buffers as a whole");
    if (!reference->object->is_laid_out)
        return reference->type->size;
    uint32_t stride =
        decoration_value(machine, pointer.type->definition, NO_MEMBER, SpvDecorationArrayStride);
    if (stride == GRAMMAR_ABSENT)
        machine_stop(machine, CAUSE_UNSUPPORTED, "a pointer without a stride");
    return stride;
}

// LLVM lets an element's index reach a neighbour in the object, and spirv-opt does not.
static bool has_left_its_array(const Reference *reference) {
    int64_t offset = reference->offset;
    return reference->array_end && offset >= 0 && offset < reference->object->size &&
           (offset < reference->array_start || offset >= reference->array_end);
}

// A bad address is harmless until it is used, so a compiler may compute one early.
static Lane access_chain(Machine *machine, bool has_element) {
    Datum base = machine_argument(machine, 0);
    Certainty doubt = lane_doubt(*base.lanes);
    for (size_t i = 1; i < machine->arguments.count; i++)
        doubt = least_certain(doubt, lane_doubt(*machine_argument(machine, i).lanes));
    if (doubt != VALUE_EXACT || base.lanes->bits == 0)
        return lane_doubted(INEXACT_LANE, doubt);
    Reference reference = reference_of(machine, base);
    for (size_t i = 1; i < machine->arguments.count; i++) {
        int64_t index = datum_signed(machine_argument(machine, i), 0);
        if (i > 1 || !has_element) {
            select_member(machine, &reference, index);
            continue;
        }
        reference_advance(&reference, index, element_stride(machine, base, &reference));
        if (has_left_its_array(&reference))
            return INEXACT_LANE;
    }
    return reference_lane(machine, reference);
}

// Two objects may lie side by side, or be one buffer, so only places in one object compare.
static Lane compare_pointers(Machine *machine, uint32_t width) {
    Datum left = machine_argument(machine, 0), right = machine_argument(machine, 1);
    Certainty doubt = least_certain(lane_doubt(*left.lanes), lane_doubt(*right.lanes));
    bool is_difference = machine->opcode == SpvOpPtrDiff;
    bool wants_equal = machine->opcode == SpvOpPtrEqual;
    if (doubt != VALUE_EXACT)
        return lane_doubted(INEXACT_LANE, doubt);
    if (left.lanes->bits == 0 || right.lanes->bits == 0)
        return is_difference
                   ? INEXACT_LANE
                   : (Lane){.bits = (left.lanes->bits == right.lanes->bits) == wants_equal};
    Reference first = reference_of(machine, left), second = reference_of(machine, right);
    if (!first.object || first.object != second.object || first.is_out_of_bounds ||
        second.is_out_of_bounds)
        return INEXACT_LANE;
    int64_t distance = first.offset - second.offset;
    if (!is_difference)
        return (Lane){.bits = (distance == 0) == wants_equal};
    uint32_t stride = element_stride(machine, left, &first);
    return stride && distance % stride == 0
               ? lane_of_bits((uint64_t)(distance / stride), width, VALUE_EXACT)
               : INEXACT_LANE;
}

static Reference pointer_argument(Machine *machine, size_t index) {
    return reference_of(machine, machine_argument(machine, index));
}

static void copy_value(Machine *machine) {
    Reference target = pointer_argument(machine, 0), source = pointer_argument(machine, 1);
    Datum value = machine_temporary(machine, source.type);
    memory_load(machine, source, value);
    // In a kernel it may copy the padding too.
    if (machine->interpreter->is_physical) {
        MemoryObject *padding = object_create(machine, target.type->size, CONTENT_INEXACT);
        memory_copy_bytes(machine, target, (Reference){.object = padding}, padding->size);
    }
    memory_store(machine, target, value);
}

static bool holds_boolean(Machine *machine, Reference reference) {
    return reference.root &&
           machine_declared(machine, reference.root->value.type->pointee)->has_boolean;
}

static void copy_sized(Machine *machine) {
    Reference target = pointer_argument(machine, 0), source = pointer_argument(machine, 1);
    // SPIR-V gives a Boolean no size: it has a byte here, and LLVM packs a vector into bits.
    if (holds_boolean(machine, target) || holds_boolean(machine, source))
        machine_stop(machine, CAUSE_UNSUPPORTED, "the size of a Boolean");
    memory_copy_bytes(machine, target, source,
                      machine_choose(machine, *machine_argument(machine, 2).lanes, "size"));
}

bool execute_memory(Machine *machine) {
    uint32_t opcode = machine->opcode;
    switch (opcode) {
    case SpvOpVariable:
        machine_require(machine, machine->result && !machine->result->is_global);
        variable_create(machine, machine->result);
        return true;
    case SpvOpLoad:
        memory_load(machine, pointer_argument(machine, 0), machine_result(machine));
        return true;
    case SpvOpStore: {
        Datum value = machine_argument(machine, 1);
        memory_store(machine, pointer_argument(machine, 0), value);
        machine_trace(machine, 0, &value);
        return true;
    }
    case SpvOpCopyMemory:
        copy_value(machine);
        return true;
    case SpvOpCopyMemorySized:
        copy_sized(machine);
        return true;
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
    case SpvOpPtrAccessChain:
    case SpvOpInBoundsPtrAccessChain:
        datum_fill(machine_result(machine),
                   access_chain(machine, opcode == SpvOpPtrAccessChain ||
                                             opcode == SpvOpInBoundsPtrAccessChain));
        return true;
    case SpvOpArrayLength: {
        // With another variable at the binding, the buffer may be larger than this one needs.
        const Definition *root = pointer_argument(machine, 0).root;
        datum_fill(machine_result(machine),
                   lane_of_bits(RUNTIME_ARRAY_LENGTH, 32,
                                root && root->shares_binding ? VALUE_INEXACT : VALUE_EXACT));
        return true;
    }
    case SpvOpPtrEqual:
    case SpvOpPtrNotEqual:
    case SpvOpPtrDiff: {
        Datum result = machine_result(machine);
        datum_fill(result, compare_pointers(machine, result.type->width));
        return true;
    }
    case SpvOpLifetimeStart:
    case SpvOpLifetimeStop:
        memory_forget(machine, pointer_argument(machine, 0));
        return true;
    default:
        return false;
    }
}
