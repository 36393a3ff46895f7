#include "spirv/interpreter/machine.h"

#include "base/memory.h"
#include "spirv/interpreter/objects.h"
#include "spirv/operands.h"

#include <string.h>

// The name of the current instruction, or of the operation that it stands for.
static const char *machine_operation(const Machine *machine) {
    const Instruction *instruction = machine->instruction;
    const GrammarEntry *info = NULL;
    if (instruction_is(instruction, SpvOpSpecConstantOp))
        info = grammar_opcode(instruction_operand(instruction, 2));
    else if (instruction_is(instruction, SpvOpExtInst))
        info = instruction_extended_info(
            &machine->interpreter->modules[machine->ids - machine->interpreter->ids], instruction);
    info = info ? info : instruction_info(instruction);
    return info ? info->name : "";
}

static Stop stop_here(const Machine *machine, StopCause cause, const char *detail) {
    return (Stop){cause, detail, machine_operation(machine),
                  instruction_result(machine->instruction)};
}

static _Noreturn void stop_with(Machine *machine, Stop stop) {
    machine->stop = stop;
    longjmp(machine->exit, 1);
}

void machine_stop(Machine *machine, StopCause cause, const char *detail) {
    stop_with(machine, stop_here(machine, cause, detail));
}

Lane machine_risk(Machine *machine, const char *detail) {
    if (machine->risk.cause == CAUSE_NONE)
        machine->risk = stop_here(machine, CAUSE_UNDEFINED_ARITHMETIC, detail);
    return UNDEFINED_LANE;
}

uint64_t machine_choose(Machine *machine, Lane lane, const char *what) {
    if (lane.certainty != VALUE_EXACT)
        machine_stop(machine,
                     lane.certainty == VALUE_UNDEFINED ? CAUSE_UNDEFINED_CHOICE
                                                       : CAUSE_INEXACT_CHOICE,
                     what);
    return lane.bits;
}

void machine_reserve(Machine *machine, size_t size) {
    if (size > machine->bytes_left)
        machine_stop(machine, CAUSE_MEMORY_LIMIT, "");
    machine->bytes_left -= size;
}

void *machine_allocate(Machine *machine, size_t size) {
    machine_reserve(machine, size);
    return arena_allocate(machine->arena, size);
}

void machine_decode(Machine *machine, const Instruction *instruction) {
    const GrammarEntry *info = instruction_info(instruction);
    size_t skipped = info ? (size_t)info->has_type + info->has_result : 0;
    machine->instruction = instruction;
    machine->opcode = instruction->opcode;
    machine->arguments = instruction_words(instruction, skipped);
    machine->result = info && info->has_result
                          ? id_map_get(machine->ids, instruction_operand(instruction, skipped - 1))
                          : NULL;
}

void machine_shift_opcode(Machine *machine) {
    machine->opcode = machine_literal(machine, 0);
    machine->arguments = (Words){machine->arguments.data + 1, machine->arguments.count - 1};
}

static Definition *usable(Machine *machine, Definition *definition) {
    machine_require(machine, definition);
    if (definition->failure)
        stop_with(machine, *definition->failure);
    return definition;
}

Definition *machine_definition(Machine *machine, Id id) {
    Definition *definition = usable(machine, id_map_get(machine->ids, id));
    return definition->exported ? usable(machine, definition->exported) : definition;
}

const DataType *machine_declared(Machine *machine, const Definition *type) {
    if (type && type->failure)
        stop_with(machine, *type->failure);
    machine_require(machine, type && type->declared);
    return type->declared;
}

const DataType *machine_type(Machine *machine, Id id) {
    return machine_declared(machine, id_map_get(machine->ids, id));
}

Datum machine_value(Machine *machine, Id id) {
    Definition *definition = machine_definition(machine, id);
    if (definition->run >= machine->interpreter->run)
        return definition->value;
    if (definition->instruction->opcode == SpvOpFunction)
        machine_stop(machine, CAUSE_UNSUPPORTED, "a function as a value");
    machine_require(machine, definition->is_global);
    if (!machine->entry)
        machine_stop(machine, CAUSE_UNSUPPORTED, "a constant made of an address");
    return variable_create(machine, definition);
}

uint32_t machine_literal(Machine *machine, size_t index) {
    machine_require(machine, index < machine->arguments.count);
    return machine->arguments.data[index];
}

Datum machine_argument(Machine *machine, size_t index) {
    return machine_value(machine, machine_literal(machine, index));
}

Datum machine_temporary(Machine *machine, const DataType *type) {
    if (type->lane_count > LANES_MAX)
        machine_stop(machine, CAUSE_MEMORY_LIMIT, "a value is too large");
    return (Datum){type, MACHINE_ARRAY(machine, Lane, type->lane_count)};
}

Datum machine_define(Machine *machine, Definition *definition) {
    // A constant that runs again, in a function, would leave this run's lanes to the next.
    machine_require(machine, definition && definition->run != EVERY_RUN);
    if (definition->run != machine->interpreter->run) {
        const DataType *type = definition->value.type;
        if (!type)
            type = machine_declared(
                machine, id_map_get(definition->ids, instruction_type(definition->instruction)));
        definition->value = machine_temporary(machine, type);
        definition->run = machine->interpreter->run;
    }
    machine_charge_items(machine, definition->value.type->lane_count);
    return definition->value;
}

Datum machine_result(Machine *machine) {
    return machine_define(machine, machine->result);
}

void machine_copy(Machine *machine, Datum target, Datum source) {
    machine_require(machine, target.type->lane_count == source.type->lane_count);
    memmove(target.lanes, source.lanes, source.type->lane_count * sizeof(Lane));
}

void machine_finish(Machine *machine, const Definition *definition) {
    if (!definition || definition->run != machine->interpreter->run)
        return;
    Datum value = definition->value;
    bool is_reference = value.type->kind >= DATA_POINTER && value.type->kind <= DATA_SAMPLER;
    if (is_reference || value.type->kind == DATA_VOID)
        return;
    if (definition->qualifiers & QUALIFIER_RELAXED)
        for (uint32_t i = 0; i < value.type->lane_count; i++)
            value.lanes[i] = lane_doubted(value.lanes[i], VALUE_INEXACT);
    machine_trace(machine, instruction_result(definition->instruction), &value);
}

typedef struct {
    const Lane *lanes;
    Number *numbers;
    size_t count;
} TracedLanes;

static void trace_lane(void *context, const DataMember *part) {
    TracedLanes *traced = context;
    if (data_type_is_number(part->type))
        traced->numbers[traced->count++] = lane_number(traced->lanes[part->first_lane], part->type);
}

void machine_trace(Machine *machine, Id id, const Datum *value) {
    if (!machine->options.wants_trace)
        return;
    // It is not charged, so that a run ends alike with and without; the steps bound it.
    TracedLanes traced = {0};
    if (value) {
        traced = (TracedLanes){value->lanes,
                               ARENA_ARRAY(machine->arena, Number, value->type->lane_count), 0};
        data_walk(&(DataMember){.type = value->type}, trace_lane, &traced);
    }
    Invocation *invocation = machine->invocation;
    TraceStep step = {machine->instruction, machine_operation(machine), id, traced.numbers,
                      traced.count};
    ARRAY_PUSH(invocation->trace, invocation->trace_count, invocation->trace_capacity, step);
}

static bool execute_extended(Machine *machine) {
    if (machine->opcode != SpvOpExtInst)
        return false;
    machine_shift_opcode(machine);
    SetKind set = machine_definition(machine, machine->opcode)->set;
    machine_shift_opcode(machine);
    if (set == SET_INEXACT)
        datum_fill(machine_result(machine), INEXACT_LANE);
    if (set == SET_INEXACT || set == SET_IGNORED ||
        (set != SET_UNKNOWN &&
         (execute_integer_function(machine, set) || execute_float_function(machine, set) ||
          execute_geometric_function(machine, set) || execute_transfer_function(machine, set))))
        return true;
    machine_stop(machine, CAUSE_UNSUPPORTED, "");
}

void machine_execute(Machine *machine) {
    machine_charge(machine, 1);
    machine_charge_items(machine, machine->arguments.count);
    bool is_done = execute_integer(machine) || execute_composite(machine) ||
                   execute_conversion(machine) || execute_float(machine) ||
                   execute_constant(machine);
    // The rest need memory and frames, which a constant has not.
    if (!is_done && machine->entry)
        is_done = execute_memory(machine) || execute_control(machine) ||
                  execute_extended(machine) || execute_atomic(machine) || execute_image(machine) ||
                  execute_group(machine) || execute_pipeline(machine);
    if (!is_done)
        machine_stop(machine, CAUSE_UNSUPPORTED, "");
    machine_finish(machine, machine->result);
}
