// The buffers, push constants and images that a driver would bind.
#include "base/memory.h"
#include "spirv/interpreter/machine.h"

#include <string.h>

enum { DESCRIPTORS_MAX = 1 << 16, DRIVER_BUFFER_MAX = 1 << 24 };

static void note_shared_binding(Machine *machine, const PreparedResource *added) {
    const Port *port = &added->resource.port;
    machine_charge_items(machine, machine->interpreter->resource_count);
    for (PreparedResource *each = machine->interpreter->resources; each < added; each++)
        if (each->resource.port.set == port->set && each->resource.port.index == port->index &&
            (each->resource.port.kind == PORT_PUSH_CONSTANTS) ==
                (port->kind == PORT_PUSH_CONSTANTS))
            each->variable->shares_binding = added->variable->shares_binding = true;
}

void resource_declare(Machine *machine, Definition *variable) {
    Interpreter *interpreter = machine->interpreter;
    uint32_t storage = machine_literal(machine, 0);
    Port port = {.kind = storage == SpvStorageClassPushConstant      ? PORT_PUSH_CONSTANTS
                         : storage == SpvStorageClassUniformConstant ? PORT_IMAGE
                                                                     : PORT_BUFFER};
    if (port.kind == PORT_BUFFER && storage != SpvStorageClassUniform &&
        storage != SpvStorageClassStorageBuffer)
        return;
    if (port.kind != PORT_PUSH_CONSTANTS) {
        uint32_t set = decoration_value(machine, variable, NO_MEMBER, SpvDecorationDescriptorSet);
        port.set = set == GRAMMAR_ABSENT ? 0 : set;
        port.index = decoration_value(machine, variable, NO_MEMBER, SpvDecorationBinding);
        if (port.index == GRAMMAR_ABSENT)
            return;
    }
    PreparedResource empty = {{port, 1, .variable = variable->instruction}, variable};
    ARRAY_PUSH(interpreter->resources, interpreter->resource_count, interpreter->resource_capacity,
               empty);
    PreparedResource *added = &interpreter->resources[interpreter->resource_count - 1];
    note_shared_binding(machine, added);

    ShaderResource *resource = &added->resource;
    const DataType *type = machine_declared(
        machine, machine_type(machine, instruction_type(variable->instruction))->pointee);
    for (; type->kind == DATA_ARRAY; type = type->element) {
        if ((uint64_t)resource->element_count * type->count > DESCRIPTORS_MAX)
            machine_stop(machine, CAUSE_MEMORY_LIMIT, "too many descriptors");
        resource->element_count *= type->count;
    }
    if (port.kind == PORT_IMAGE)
        return;
    resource->is_storage_buffer =
        storage == SpvStorageClassStorageBuffer ||
        decoration_find(machine, type->definition, NO_MEMBER, SpvDecorationBufferBlock);
    variable->layout = data_type_laid_out(machine, type);
    resource->size = variable->layout->size <= DRIVER_BUFFER_MAX ? variable->layout->size : 0;
}

const ShaderResource *resource_of(Machine *machine, const Definition *variable) {
    const Interpreter *interpreter = machine->interpreter;
    machine_charge_items(machine, interpreter->resource_count);
    for (size_t i = 0; i < interpreter->resource_count; i++)
        if (interpreter->resources[i].variable == variable)
            return &interpreter->resources[i].resource;
    return NULL;
}

bool resource_starts_empty(const ShaderResource *resource, uint32_t element) {
    return resource->is_storage_buffer && resource->port.set == 0 && resource->port.index == 1 &&
           element == 0;
}

size_t interpreter_resource_count(const Interpreter *interpreter) {
    return interpreter->resource_count;
}

const ShaderResource *interpreter_resource(const Interpreter *interpreter, size_t index) {
    return &interpreter->resources[index].resource;
}

typedef struct {
    Words input;
    Port port;
    uint8_t *bytes;
    size_t parts_left; // in a valid layout no two parts share a byte
} BufferFilling;

static void fill_buffer(BufferFilling *filling, const DataType *type, uint32_t offset) {
    if (!data_type_is_composite(type)) {
        filling->port.offset = offset;
        Number number =
            input_number(filling->input, &filling->port, data_type_number_kind(type), type->size);
        memcpy(filling->bytes + offset, &number.bits, type->size);
    }
    for (uint32_t i = 0; i < type->count && filling->parts_left; i++) {
        DataMember part = data_type_member(type, i);
        filling->parts_left--;
        fill_buffer(filling, part.type, offset + part.offset);
    }
}

void interpreter_initial_bytes(const Interpreter *interpreter, size_t index, uint32_t element,
                               Words input, Buffer *bytes) {
    const PreparedResource *prepared = &interpreter->resources[index];
    size_t size = prepared->resource.size;
    buffer_resize(bytes, size);
    memset(bytes->data, 0, size);
    if (size == 0 || resource_starts_empty(&prepared->resource, element))
        return;
    const DataType *layout = prepared->variable->layout;
    BufferFilling filling = {input, prepared->resource.port, bytes->data, size * layout->depth};
    filling.port.element = element;
    fill_buffer(&filling, layout, 0);
}
