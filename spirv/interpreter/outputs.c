// Turns what a run left in memory, and its effects, into writes to ports.
#include "base/memory.h"
#include "spirv/interpreter/objects.h"

#include <stdlib.h>

void outputs_add(Machine *machine, PortWrite write) {
    Invocation *invocation = machine->invocation;
    machine_reserve(machine, sizeof write);
    ARRAY_PUSH(invocation->writes, invocation->write_count, invocation->write_capacity, write);
}

typedef struct {
    Machine *machine;
    Port port;
    const Lane *lanes;
} EffectOperand;

static void add_operand_lane(void *context, const DataMember *part) {
    const EffectOperand *operand = context;
    Port port = operand->port;
    port.offset += part->first_lane * EFFECT_LANE_SIZE;
    // If the other side lacks it, the opcodes differ or the lane was never used.
    if (data_type_is_number(part->type))
        outputs_add(operand->machine,
                    (PortWrite){port, lane_number(operand->lanes[part->first_lane], part->type),
                                lane_number(INEXACT_LANE, part->type)});
}

void outputs_add_effect(Machine *machine, Port port, const Datum *operands, size_t count) {
    machine_allow_side_effect(machine, 0);
    Number none = {.kind = NUMBER_OPCODE, .size = sizeof(uint32_t)}, opcode = none;
    opcode.bits = machine->opcode;
    outputs_add(machine, (PortWrite){port, opcode, none});
    for (size_t i = 0; i < count; i++) {
        port.offset += EFFECT_OPERAND_SIZE;
        machine_charge_items(machine, operands[i].type->lane_count);
        data_walk(&(DataMember){.type = operands[i].type}, add_operand_lane,
                  &(EffectOperand){machine, port, operands[i].lanes});
    }
}

// How many bytes from `offset` on are still the scalar that was stored there: all, or one.
static uint32_t intact_size(const MemoryObject *object, uint32_t offset) {
    uint32_t size = object->cells[offset].size;
    for (uint32_t at = offset + 1; at < offset + size; at++)
        if (!object_is_written(object, at) || object->cells[at].size)
            return 1;
    return size ? size : 1;
}

static void record_object(Machine *machine, const MemoryObject *object) {
    for (uint32_t offset = 0, size; offset < object->cell_count; offset += size) {
        size = intact_size(object, offset);
        if (!object->cells[offset].is_written)
            continue;
        PortWrite write = {.port = object->port,
                           .value = number_from_cells(object->cells + offset, size)};
        write.port.offset = offset;
        write.initial = object_initial(machine, object, offset, write.value.kind, size);
        outputs_add(machine, write);
    }
}

static int compare_writes(const void *left, const void *right) {
    return port_compare(&((const PortWrite *)left)->port, &((const PortWrite *)right)->port);
}

void outputs_finish(Machine *machine) {
    for (const MemoryObject *object = machine->ports; object; object = object->next)
        record_object(machine, object);
    if (machine->is_discarded)
        outputs_add(machine, (PortWrite){{.kind = PORT_DISCARD},
                                         {.bits = 1, .kind = NUMBER_BOOL, .size = 1},
                                         {.kind = NUMBER_BOOL, .size = 1}});
    else if (machine->entry->entry.model != SpvExecutionModelGeometry)
        stage_record_outputs(machine, 0);

    PortWrite *writes = machine->invocation->writes;
    size_t count = machine->invocation->write_count;
    if (count)
        qsort(writes, count, sizeof *writes, compare_writes);
    // Where two variables claim one location, neither value counts.
    for (size_t i = 1; i < count; i++)
        if (compare_writes(&writes[i - 1], &writes[i]) == 0)
            writes[i - 1].value.certainty = writes[i].value.certainty = VALUE_INEXACT;
}
