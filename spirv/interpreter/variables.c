// What each storage class, and each parameter of a kernel, starts with.
#include "spirv/interpreter/objects.h"

enum { PARAMETER_BUFFER_SIZE = 1 << 16 };

Reference variable_local(Machine *machine, const Definition *root, const DataType *type) {
    CallFrame *frame = &machine->frames[machine->depth];
    MemoryObject *object = object_create(machine, type->size, CONTENT_UNDEFINED);
    object->depth = machine->depth;
    object->next = frame->locals;
    frame->locals = object;
    return (Reference){.object = object, .type = type, .root = root};
}

void variable_select_buffer(Machine *machine, Reference *reference) {
    if (reference->object || reference->type->kind == DATA_ARRAY || reference->is_out_of_bounds)
        return;
    const ShaderResource *resource = resource_of(machine, reference->root);
    const DataType *layout = reference->root->layout;
    Port port = resource->port;
    port.element = (uint32_t)reference->offset;
    reference->object = object_at_port(
        machine, port, layout->size,
        resource_starts_empty(resource, port.element) ? CONTENT_ZEROS : CONTENT_NUMBERS);
    MemoryObject *buffer = reference->object;
    buffer->has_aliases |= buffer->variable && buffer->variable != reference->root;
    buffer->variable = reference->root;
    buffer->is_laid_out = true;
    reference->type = layout;
    reference->offset = 0;
    reference->qualifiers |= resource->is_storage_buffer ? 0 : QUALIFIER_NON_WRITABLE;
}

static void bind_resource(Machine *machine, const ShaderResource *resource, Reference *reference) {
    if (reference->root->shares_binding && machine->options.is_portable)
        machine_stop(machine, CAUSE_UNSUPPORTED, "two variables at one binding");
    if (resource->port.kind != PORT_IMAGE) {
        variable_select_buffer(machine, reference);
        return;
    }
    reference->object = object_create(machine, reference->type->size, CONTENT_HANDLES);
    reference->object->port = resource->port;
    reference->qualifiers = QUALIFIER_NON_WRITABLE;
}

// A constant has been prepared, so no chain of variables can recurse.
static void initialize(Machine *machine, const Definition *variable, Reference reference) {
    const Definition *initializer =
        id_map_get(variable->ids, instruction_operand(variable->instruction, 3));
    if (!initializer)
        return;
    if (initializer->run != EVERY_RUN || initializer->failure)
        machine_stop(machine, CAUSE_UNSUPPORTED, "an initializer that is no constant");
    // It is no side effect of the function that happens to use the variable first.
    size_t depth = reference.object->depth;
    reference.object->depth = machine->depth;
    memory_store(machine, reference, initializer->value);
    reference.object->depth = depth;
}

// Intersection and task shaders make the payload that other stages are handed.
static MemoryObject *payload_object(Machine *machine, uint32_t storage, uint32_t size) {
    uint32_t model = machine->entry->entry.model;
    return model == SpvExecutionModelIntersectionKHR || model == SpvExecutionModelTaskEXT
               ? object_create(machine, size, CONTENT_UNDEFINED)
               : object_at_port(machine, (Port){.kind = PORT_PAYLOAD, .index = storage}, size,
                                CONTENT_NUMBERS);
}

static void allocate(Machine *machine, uint32_t storage, Reference *reference) {
    const Definition *variable = reference->root;
    const DataType *type = reference->type;
    bool is_block = decoration_find(machine, type->definition, NO_MEMBER, SpvDecorationBlock);
    // A linker adds it to the interface, where it may take the place of one of the entry point's.
    if (storage == SpvStorageClassOutput && variable->ids != machine->entry->ids)
        machine_stop(machine, CAUSE_UNSUPPORTED, "an output of another module");
    switch (storage) {
    case SpvStorageClassFunction:
        reference->object = variable_local(machine, variable, type).object;
        break;
    case SpvStorageClassWorkgroup:
        if (is_block)
            machine_stop(machine, CAUSE_UNSUPPORTED, "workgroup memory with a layout");
        __attribute__((fallthrough));
    case SpvStorageClassPrivate:
    case SpvStorageClassCrossWorkgroup:
    case SpvStorageClassOutput:
    case SpvStorageClassRayPayloadKHR:
    case SpvStorageClassCallableDataKHR:
        reference->object = object_create(machine, type->size, CONTENT_UNDEFINED);
        break;
    case SpvStorageClassIncomingRayPayloadKHR:
    case SpvStorageClassIncomingCallableDataKHR:
    case SpvStorageClassHitAttributeKHR:
    case SpvStorageClassTaskPayloadWorkgroupEXT:
        reference->object = payload_object(machine, storage, type->size);
        break;
    case SpvStorageClassInput:
    case SpvStorageClassUniformConstant:
        reference->object = object_create(machine, type->size, CONTENT_INEXACT);
        break;
    default:
        machine_stop(machine, CAUSE_UNSUPPORTED,
                     "a variable without a binding, or its storage class");
    }
    initialize(machine, variable, *reference);
    if (storage == SpvStorageClassInput)
        reference->object->stage_input = variable;
    reference->qualifiers = variable->qualifiers;
    if (storage == SpvStorageClassInput || storage == SpvStorageClassUniformConstant)
        reference->qualifiers |= QUALIFIER_NON_WRITABLE;
    // Shaders may assume that a parameter is the only way to its memory.
    if (!machine->interpreter->is_physical &&
        (storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate))
        reference->object->holder = variable;
}

Datum variable_create(Machine *machine, Definition *variable) {
    Datum pointer = machine_define(machine, variable);
    Reference reference = {.type = machine_declared(machine, pointer.type->pointee),
                           .root = variable,
                           .qualifiers = variable->qualifiers & QUALIFIER_RELAXED};
    const ShaderResource *resource = variable->is_global ? resource_of(machine, variable) : NULL;
    if (resource) {
        reference.qualifiers = variable->qualifiers;
        bind_resource(machine, resource, &reference);
    } else {
        allocate(machine, instruction_operand(variable->instruction, 2), &reference);
    }
    *pointer.lanes = reference_lane(machine, reference);
    return pointer;
}

static Lane parameter_pointer(Machine *machine, const Definition *parameter, Port port) {
    const DataType *pointer = parameter->value.type;
    Reference reference = {.type = machine_declared(machine, pointer->pointee),
                           .root = parameter,
                           .qualifiers = parameter->qualifiers};
    uint32_t size =
        reference.type->size > PARAMETER_BUFFER_SIZE ? reference.type->size : PARAMETER_BUFFER_SIZE;
    if (pointer->storage == SpvStorageClassCrossWorkgroup) {
        reference.object = object_at_port(machine, port, size, CONTENT_BYTES);
    } else {
        bool is_shared = pointer->storage == SpvStorageClassWorkgroup;
        reference.object =
            object_create(machine, size, is_shared ? CONTENT_UNDEFINED : CONTENT_BYTES);
        reference.object->port = port;
    }
    if (pointer->storage == SpvStorageClassUniformConstant)
        reference.qualifiers |= QUALIFIER_NON_WRITABLE;
    return reference_lane(machine, reference);
}

void variable_bind_parameter(Machine *machine, Definition *parameter, uint32_t index) {
    Datum value = machine_define(machine, parameter);
    Port port = {.kind = PORT_PARAMETER, .index = index};
    if (value.type->kind == DATA_POINTER) {
        *value.lanes = parameter_pointer(machine, parameter, port);
        return;
    }
    bool is_handle = value.type->kind == DATA_IMAGE || value.type->kind == DATA_SAMPLER;
    MemoryObject *object =
        object_create(machine, value.type->size, is_handle ? CONTENT_HANDLES : CONTENT_NUMBERS);
    object->port =
        is_handle ? (Port){.kind = PORT_IMAGE, .set = PORT_NO_SET, .index = index} : port;
    memory_load(machine, (Reference){.object = object, .type = value.type}, value);
}
