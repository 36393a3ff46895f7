// Which location or built-in each scalar of an Input or Output variable stands for.
#include "spirv/interpreter/objects.h"

#include <string.h>

enum { COMPONENT_SIZE = 4, LOCATION_SIZE = 16, SUBGROUP_SIZE = 32 };

typedef struct StageWalk StageWalk;
struct StageWalk {
    Machine *machine;
    MemoryObject *object;
    void (*visit)(const StageWalk *walk, const DataType *scalar, uint32_t offset);
    Port port;
    bool has_port;
};

// Takes the decorations of a variable or of a struct's member. Returns its first component.
static uint32_t place(StageWalk *walk, const Definition *target, uint32_t member) {
    Machine *machine = walk->machine;
    uint32_t builtin = decoration_value(machine, target, member, SpvDecorationBuiltIn);
    uint32_t location = decoration_value(machine, target, member, SpvDecorationLocation);
    uint32_t component = decoration_value(machine, target, member, SpvDecorationComponent);
    if (builtin != GRAMMAR_ABSENT || location != GRAMMAR_ABSENT) {
        walk->has_port = true;
        walk->port.kind = builtin != GRAMMAR_ABSENT ? PORT_BUILTIN : PORT_LOCATION;
        walk->port.index = builtin != GRAMMAR_ABSENT ? builtin : location;
        walk->port.offset = 0;
    }
    return component == GRAMMAR_ABSENT ? 0 : component % 4;
}

static void walk_lanes(StageWalk *walk, const DataType *type, uint32_t offset, uint32_t component) {
    Port *port = &walk->port;
    bool is_location = port->kind == PORT_LOCATION;
    const DataType *scalar = type->scalar;
    if (is_location)
        port->offset = component * COMPONENT_SIZE;
    for (uint32_t i = 0; i < (type->count ? type->count : 1); i++) {
        if (is_location && port->offset >= LOCATION_SIZE) {
            port->index++;
            port->offset = 0;
        }
        machine_charge(walk->machine, i % 2);
        if (walk->has_port && data_type_is_number(scalar))
            walk->visit(walk, scalar, offset + i * type->stride);
        port->offset += scalar->size > COMPONENT_SIZE ? scalar->size : COMPONENT_SIZE;
    }
    port->index += is_location;
}

static void walk_type(StageWalk *walk, const DataType *type, uint32_t offset, uint32_t component) {
    machine_charge(walk->machine, 1);
    if (type->kind <= DATA_VECTOR) {
        walk_lanes(walk, type, offset, component);
        return;
    }
    for (uint32_t i = 0; i < type->count; i++) {
        DataMember part = data_type_member(type, i);
        walk_type(walk, part.type, offset + part.offset,
                  type->kind == DATA_STRUCT ? place(walk, type->definition, i) : component);
    }
}

static bool has_decoration(Machine *machine, const Definition *variable, const DataType *type,
                           uint32_t kind) {
    while (type->kind == DATA_ARRAY)
        type = type->element;
    return decoration_find(machine, variable, NO_MEMBER, kind) ||
           decoration_find(machine, type->definition, 0, kind);
}

// Whether its outermost array has an element for each vertex.
static bool is_per_vertex(Machine *machine, Reference variable) {
    if (variable.type->kind != DATA_ARRAY)
        return false;
    uint32_t model = machine->entry->entry.model;
    bool is_input = variable.object->stage_input;
    uint32_t builtin = decoration_value(machine, variable.root, NO_MEMBER, SpvDecorationBuiltIn);
    // What a built-in belongs to is fixed, even where the validator lets it be called a patch's.
    bool is_per_patch =
        has_decoration(machine, variable.root, variable.type, SpvDecorationBuiltIn)
            ? builtin == SpvBuiltInTessLevelOuter || builtin == SpvBuiltInTessLevelInner
            : has_decoration(machine, variable.root, variable.type, SpvDecorationPatch);
    if (is_per_patch)
        return false;
    if (model == SpvExecutionModelFragment)
        return has_decoration(machine, variable.root, variable.type, SpvDecorationPerVertexKHR);
    return model == SpvExecutionModelTessellationControl || model == SpvExecutionModelMeshEXT ||
           (is_input && (model == SpvExecutionModelTessellationEvaluation ||
                         model == SpvExecutionModelGeometry));
}

// Visits at least the `size` bytes at `offset`. An input is filled once, a vertex at a time.
static void walk_variable(StageWalk walk, Reference variable, uint32_t offset, uint32_t size) {
    const DataType *type = variable.type;
    if (is_per_vertex(walk.machine, variable))
        type = type->element;
    uint32_t index = decoration_value(walk.machine, variable.root, NO_MEMBER, SpvDecorationIndex);
    walk.port.set = index == GRAMMAR_ABSENT ? 0 : index;
    uint32_t component = place(&walk, variable.root, NO_MEMBER);
    for (uint32_t start = size ? offset - offset % type->size : offset; start < offset + size;
         start += type->size) {
        StageWalk own = walk;
        own.port.element = start / type->size;
        if (!walk.object->stage_input || !object_is_written(walk.object, start))
            walk_type(&own, type, start, component);
    }
}

// The invocation is the first of the only workgroup. False if that does not settle the value.
static bool fixed_builtin(const Machine *machine, uint32_t builtin, uint32_t lane, Lane *value) {
    Certainty by_device = machine->options.is_portable ? VALUE_INEXACT : VALUE_EXACT;
    switch (builtin) {
    case SpvBuiltInGlobalInvocationId:
    case SpvBuiltInGlobalLinearId:
    case SpvBuiltInGlobalOffset:
    case SpvBuiltInLocalInvocationId:
    case SpvBuiltInLocalInvocationIndex:
    case SpvBuiltInWorkgroupId:
    case SpvBuiltInSubgroupId:
    case SpvBuiltInSubgroupLocalInvocationId:
    case SpvBuiltInSubgroupLtMask:
    case SpvBuiltInDeviceIndex:
    case SpvBuiltInViewIndex:
    case SpvBuiltInInvocationId:
    case SpvBuiltInHelperInvocation:
        *value = (Lane){0};
        return true;
    case SpvBuiltInNumWorkgroups:
        *value = (Lane){.bits = 1};
        return true;
    case SpvBuiltInSubgroupEqMask:
    case SpvBuiltInSubgroupLeMask:
        *value = (Lane){.bits = lane == 0};
        return true;
    case SpvBuiltInWorkgroupSize:
    case SpvBuiltInEnqueuedWorkgroupSize:
    case SpvBuiltInGlobalSize:
        *value = (Lane){.bits = machine->entry->entry.local_size[lane % 3]};
        return true;
    case SpvBuiltInSubgroupSize:
        *value = lane_of_bits(SUBGROUP_SIZE, 32, by_device);
        return true;
    case SpvBuiltInSubgroupGeMask:
    case SpvBuiltInSubgroupGtMask:
    case SpvBuiltInSubgroupMaxSize:
    case SpvBuiltInNumSubgroups:
    case SpvBuiltInNumEnqueuedSubgroups:
    case SpvBuiltInWorkDim:
        *value = INEXACT_LANE;
        return true;
    default:
        return false;
    }
}

static void read_input(const StageWalk *walk, const DataType *scalar, uint32_t offset) {
    Machine *machine = walk->machine;
    Lane lane;
    if (walk->port.kind != PORT_BUILTIN ||
        !fixed_builtin(machine, walk->port.index, walk->port.offset / scalar->size, &lane))
        lane = (Lane){.bits = input_number(machine->options.input, &walk->port,
                                           data_type_number_kind(scalar), scalar->size)
                                  .bits};
    object_write(machine, walk->object, offset, scalar, lane);
}

void stage_read_inputs(Machine *machine, MemoryObject *object, uint32_t offset, uint32_t size) {
    const Definition *variable = object->stage_input;
    walk_variable((StageWalk){.machine = machine, .object = object, .visit = read_input},
                  (Reference){object, variable->value.type->pointee->declared, .root = variable},
                  offset, size);
}

static void record_output(const StageWalk *walk, const DataType *scalar, uint32_t offset) {
    MemoryObject *object = walk->object;
    if (object_is_written(object, offset))
        outputs_add(
            walk->machine,
            (PortWrite){walk->port,
                        lane_number(object_read(walk->machine, object, offset, scalar), scalar),
                        lane_number(UNDEFINED_LANE, scalar)});
}

void stage_record_outputs(Machine *machine, uint32_t sequence) {
    const PreparedEntry *entry = machine->entry;
    Words interface = instruction_words(entry->instruction, 3 + strlen(entry->entry.name) / 4);
    machine_charge_items(machine, interface.count);
    for (size_t i = 0; i < interface.count; i++) {
        Definition *variable = id_map_get(entry->ids, interface.data[i]);
        if (!variable || !variable->is_global || variable->failure ||
            instruction_operand(variable->instruction, 2) != SpvStorageClassOutput)
            continue;
        // One that the run has not touched may still have an initializer.
        Reference reference = reference_of(machine, variable->run == machine->interpreter->run
                                                        ? variable->value
                                                        : variable_create(machine, variable));
        machine_require(machine, reference.root == variable && reference.object &&
                                     reference.type->size == reference.object->size);
        if (reference.object->cell_count == 0)
            continue;
        walk_variable((StageWalk){.machine = machine,
                                  .object = reference.object,
                                  .visit = record_output,
                                  .port.sequence = sequence},
                      reference, 0, reference.type->size);
        if (sequence)
            memory_forget(machine, reference);
    }
}
