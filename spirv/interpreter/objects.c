#include "spirv/interpreter/objects.h"

#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

enum { SCALAR_SIZE_MAX = 8, FIRST_CELL_COUNT = 64, FIRST_REFERENCE_COUNT = 64 };

MemoryObject *object_create(Machine *machine, uint32_t size, Content content) {
    MemoryObject *object = MACHINE_ARRAY(machine, MemoryObject, 1);
    object->size = size;
    object->content = content;
    return object;
}

MemoryObject *object_at_port(Machine *machine, Port port, uint32_t size, Content content) {
    MemoryObject *object = machine->ports;
    size_t passed = 0;
    for (; object && port_compare(&object->port, &port) != 0; object = object->next)
        passed++;
    machine_charge_items(machine, passed);
    if (!object) {
        object = object_create(machine, size, content);
        object->port = port;
        object->next = machine->ports;
        machine->ports = object;
    }
    if (object->content != content)
        machine_stop(machine, CAUSE_UNSUPPORTED, "two kinds of resource at one binding");
    object->size = size > object->size ? size : object->size;
    return object;
}

Number object_initial(const Machine *machine, const MemoryObject *object, uint32_t offset,
                      NumberKind kind, uint32_t size) {
    Port port = object->port;
    port.offset = offset;
    Number number = {.kind = kind, .size = size};
    if (object->content == CONTENT_NUMBERS || object->content == CONTENT_BYTES)
        number.bits = input_number(machine->options.input, &port,
                                   object->content == CONTENT_BYTES ? NUMBER_UNSIGNED : kind, size)
                          .bits;
    else if (object->content != CONTENT_ZEROS)
        number.certainty = object->content == CONTENT_UNDEFINED ? VALUE_UNDEFINED : VALUE_INEXACT;
    return number;
}

static Lane initial_handle(Machine *machine, const MemoryObject *object, uint32_t offset,
                           const DataType *scalar) {
    Port port = object->port;
    port.element = offset / scalar->size;
    if (scalar->kind == DATA_SAMPLER)
        return (Lane){.bits = hash_bytes((Bytes){(const uint8_t *)&port, sizeof port})};
    return reference_lane(machine,
                          (Reference){.object = object_at_port(machine, port, 0, CONTENT_INEXACT)});
}

static Lane initial_lane(Machine *machine, const MemoryObject *object, uint32_t offset,
                         const DataType *scalar) {
    bool is_handle = scalar->kind == DATA_IMAGE || scalar->kind == DATA_SAMPLER;
    if (is_handle && object->content == CONTENT_HANDLES)
        return initial_handle(machine, object, offset, scalar);
    Number number =
        object_initial(machine, object, offset, data_type_number_kind(scalar), scalar->size);
    Lane lane = {.bits = number.bits, .certainty = (uint8_t)number.certainty};
    // No input is an address, and a Boolean has no bytes.
    bool is_number = scalar->kind == DATA_INT || scalar->kind == DATA_FLOAT;
    return is_number ? lane : lane_doubted(lane, VALUE_INEXACT);
}

static Cell cell_at(const Machine *machine, const MemoryObject *object, uint32_t offset) {
    if (object_is_written(object, offset))
        return object->cells[offset];
    Number byte = object_initial(machine, object, offset, NUMBER_UNSIGNED, 1);
    // Which type the input would have been read as is not known here.
    bool is_known = object->content != CONTENT_NUMBERS;
    return (Cell){.byte = (uint8_t)byte.bits,
                  .certainty = (uint8_t)(is_known ? byte.certainty : VALUE_INEXACT),
                  .is_written = true};
}

Lane object_read(Machine *machine, MemoryObject *object, uint32_t offset, const DataType *scalar) {
    uint32_t written = 0;
    for (uint32_t at = offset; at < offset + scalar->size && at < object->cell_count; at++)
        written += object->cells[at].is_written;
    if (written == 0)
        return initial_lane(machine, object, offset, scalar);
    if (written == scalar->size)
        return lane_from_cells(object->cells + offset, scalar);
    Cell cells[SCALAR_SIZE_MAX];
    for (uint32_t i = 0; i < scalar->size; i++)
        cells[i] = cell_at(machine, object, offset + i);
    return lane_from_cells(cells, scalar);
}

static Cell *cells_to_write(Machine *machine, MemoryObject *object, uint32_t offset,
                            uint32_t size) {
    if (offset + size > object->cell_count) {
        uint32_t count =
            offset + size > FIRST_CELL_COUNT / 2 ? 2 * (offset + size) : FIRST_CELL_COUNT;
        count = count < object->size ? count : object->size;
        Cell *cells = MACHINE_ARRAY(machine, Cell, count);
        if (object->cells)
            memcpy(cells, object->cells, object->cell_count * sizeof *cells);
        object->cells = cells;
        object->cell_count = count;
    }
    return object->cells + offset;
}

void object_write(Machine *machine, MemoryObject *object, uint32_t offset, const DataType *scalar,
                  Lane lane) {
    lane_to_cells(lane, scalar, cells_to_write(machine, object, offset, scalar->size));
}

Lane reference_lane(Machine *machine, Reference reference) {
    size_t count = machine->reference_count;
    if (count == machine->reference_capacity) {
        size_t capacity = count ? 2 * count : FIRST_REFERENCE_COUNT;
        Reference *references = MACHINE_ARRAY(machine, Reference, capacity);
        if (count)
            memcpy(references, machine->references, count * sizeof *references);
        machine->references = references;
        machine->reference_capacity = capacity;
    }
    machine->references[machine->reference_count++] = reference;
    return (Lane){.bits = machine->reference_count};
}

Reference reference_of_lane(Machine *machine, Lane lane) {
    uint64_t number = machine_choose(machine, lane, "address");
    if (number == 0)
        machine_stop(machine, CAUSE_UNDEFINED_BEHAVIOUR, "null pointer");
    machine_require(machine, number <= machine->reference_count);
    return machine->references[number - 1];
}

Reference reference_of(Machine *machine, Datum pointer) {
    if (pointer.type->kind != DATA_POINTER)
        machine_stop(machine, CAUSE_UNSUPPORTED, "a vector of pointers");
    Reference reference = reference_of_lane(machine, *pointer.lanes);
    machine_require(machine, reference.type);
    // Casts are copies, so the pointer's own type counts.
    if (reference.object && !reference.object->is_laid_out)
        reference.type = machine_declared(machine, pointer.type->pointee);
    return reference;
}

void reference_advance(Reference *reference, int64_t count, uint32_t stride) {
    // No object is that large, and smaller products cannot overflow.
    if (count <= INT32_MIN || count >= INT32_MAX || llabs(reference->offset) >= INT32_MAX)
        reference->is_out_of_bounds = true;
    else
        reference->offset += count * (int64_t)(stride & INT32_MAX);
}

static void begin_access(Machine *machine, const Reference *reference, uint64_t size, bool writes) {
    MemoryObject *object = reference->object;
    if (!object && !reference->is_out_of_bounds)
        machine_stop(machine, CAUSE_UNSUPPORTED, "an array of buffers as a whole");
    const char *fault = NULL;
    if (reference->is_out_of_bounds || reference->offset < 0 || size > object->size ||
        (uint64_t)reference->offset + size > object->size)
        fault = "access out of bounds";
    else if (object->is_dead)
        fault = "access to a variable after its function returned";
    else if (object->holder && object->holder != reference->root)
        fault = "a parameter aliases other memory";
    if (fault)
        machine_stop(machine, CAUSE_UNDEFINED_BEHAVIOUR, fault);
    // A compiler may assume that the variables do not overlap, and reorder their accesses.
    if (object->has_aliases && (writes || object->cell_count))
        machine_stop(machine, CAUSE_UNSUPPORTED, "a written buffer with two variables");
    if (writes)
        machine_allow_side_effect(machine, object->depth);
    if (object->stage_input)
        stage_read_inputs(machine, object, (uint32_t)reference->offset, (uint32_t)size);
}

static void check_qualifiers(Machine *machine, unsigned qualifiers, bool writes) {
    if (qualifiers & (writes ? QUALIFIER_NON_WRITABLE : QUALIFIER_NON_READABLE))
        machine_stop(machine, CAUSE_UNDEFINED_BEHAVIOUR,
                     writes ? "write to read-only memory" : "read of write-only memory");
}

typedef struct {
    Machine *machine;
    MemoryObject *object;
    Lane *lanes;
    bool writes;
} Transfer;

static void transfer_lane(void *context, const DataMember *part) {
    const Transfer *transfer = context;
    Lane *lane = &transfer->lanes[part->first_lane];
    check_qualifiers(transfer->machine, part->qualifiers, transfer->writes);
    bool is_relaxed = part->qualifiers & QUALIFIER_RELAXED && part->type->kind <= DATA_FLOAT;
    Certainty doubt = is_relaxed ? VALUE_INEXACT : VALUE_EXACT;
    if (transfer->writes)
        object_write(transfer->machine, transfer->object, part->offset, part->type,
                     lane_doubted(*lane, doubt));
    else
        *lane = lane_doubted(
            object_read(transfer->machine, transfer->object, part->offset, part->type), doubt);
}

static void transfer_value(Machine *machine, Reference reference, Datum value, bool writes) {
    // The padding of a vector of three is not accessed.
    const DataType *type = reference.type;
    uint32_t size = type->kind == DATA_VECTOR
                        ? (type->count - 1) * type->stride + type->element->size
                        : type->size;
    begin_access(machine, &reference, size, writes);
    machine_require(machine, type->lane_count == value.type->lane_count);
    machine_charge_items(machine, (size_t)type->lane_count * (1 + type->depth / 2));
    data_walk(&(DataMember){type, (uint32_t)reference.offset, 0, reference.qualifiers},
              transfer_lane, &(Transfer){machine, reference.object, value.lanes, writes});
}

void memory_load(Machine *machine, Reference source, Datum value) {
    transfer_value(machine, source, value, false);
}

void memory_store(Machine *machine, Reference target, Datum value) {
    transfer_value(machine, target, value, true);
}

void memory_copy_bytes(Machine *machine, Reference target, Reference source, uint64_t size) {
    begin_access(machine, &source, size, false);
    begin_access(machine, &target, size, true);
    check_qualifiers(machine, source.qualifiers, false);
    check_qualifiers(machine, target.qualifiers, true);
    machine_charge_items(machine, size);
    // As with LLVM's memcpy, which OpCopyMemory becomes, the two may be the same.
    uint64_t distance = (uint64_t)llabs(source.offset - target.offset);
    if (source.object == target.object && distance > 0 && distance < size)
        machine_stop(machine, CAUSE_UNDEFINED_BEHAVIOUR, "a copy that overlaps its source");
    if (size == 0)
        return;
    Cell *cells = cells_to_write(machine, target.object, (uint32_t)target.offset, (uint32_t)size);
    for (uint32_t i = 0; i < size; i++)
        cells[i] = cell_at(machine, source.object, (uint32_t)source.offset + i);
}

void memory_forget(Machine *machine, Reference target) {
    MemoryObject *object = target.object;
    machine_require(machine, object);
    machine_charge_items(machine, object->cell_count / SCALAR_SIZE_MAX);
    if (object->cells)
        memset(object->cells, 0, object->cell_count * sizeof *object->cells);
}
