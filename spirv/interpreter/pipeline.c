// What a stage hands to the rest of the pipeline, as ordered effects: primitives, meshes and rays.
#include "spirv/interpreter/objects.h"

// As many as OpTraceRayKHR has.
enum { EFFECT_OPERANDS_MAX = 11 };

// The shader that was called leaves other words of the input in the payload.
static void overwrite_payload(Machine *machine, Reference payload, Datum value) {
    MemoryObject *reply = object_create(machine, payload.type->size, CONTENT_NUMBERS);
    reply->port = (Port){.kind = PORT_PAYLOAD, .index = machine->pipeline_effects};
    memory_load(machine, (Reference){.object = reply, .type = payload.type}, value);
    memory_store(machine, payload, value);
}

// A pointer among the operands stands for the payload that it points to.
static void add_effect(Machine *machine, PortKind kind) {
    Datum operands[EFFECT_OPERANDS_MAX];
    Reference payload = {0};
    size_t count = machine->arguments.count;
    machine_require(machine, count <= EFFECT_OPERANDS_MAX);
    for (size_t i = 0; i < count; i++)
        operands[i] = machine_argument(machine, i);
    if (count && operands[count - 1].type->kind == DATA_POINTER) {
        payload = reference_of(machine, operands[count - 1]);
        operands[count - 1] = machine_temporary(machine, payload.type);
        memory_load(machine, payload, operands[count - 1]);
    }
    outputs_add_effect(machine, (Port){.kind = kind, .sequence = ++machine->pipeline_effects},
                       operands, count);
    if (payload.object)
        overwrite_payload(machine, payload, operands[count - 1]);
}

bool execute_pipeline(Machine *machine) {
    switch (machine->opcode) {
    case SpvOpEmitVertex:
        add_effect(machine, PORT_PRIMITIVE);
        stage_record_outputs(machine, machine->pipeline_effects);
        return true;
    case SpvOpEndPrimitive:
    case SpvOpSetMeshOutputsEXT:
        add_effect(machine, PORT_PRIMITIVE);
        return true;
    case SpvOpEmitMeshTasksEXT:
        add_effect(machine, PORT_PRIMITIVE);
        machine->depth = 0;
        return true;
    case SpvOpTraceRayKHR:
    case SpvOpExecuteCallableKHR:
        add_effect(machine, PORT_RAY);
        return true;
    // Another shader decides whether the hit counts.
    case SpvOpReportIntersectionKHR:
        add_effect(machine, PORT_RAY);
        datum_fill(machine_result(machine), INEXACT_LANE);
        return true;
    case SpvOpIgnoreIntersectionKHR:
    case SpvOpTerminateRayKHR:
        add_effect(machine, PORT_RAY);
        machine->depth = 0;
        return true;
    default:
        return false;
    }
}
