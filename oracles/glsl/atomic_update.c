#include "oracles/glsl/atomic_update.h"

#include "base/text.h"
#include "oracles/wrong_code/compare.h"
#include "spirv/layout.h"

// The pointer was computed in a run, so its chain has no cycle.
static Id base_of(const Module *module, Id pointer) {
    const Instruction *step = module_definition(module, pointer);
    while (instruction_is(step, SpvOpAccessChain) ||
           instruction_is(step, SpvOpInBoundsAccessChain) ||
           instruction_is(step, SpvOpCopyObject)) {
        pointer = instruction_operand(step, 2);
        step = module_definition(module, pointer);
    }
    return pointer;
}

// 0 for a step that is no atomic update.
static Id updated_variable(const Module *module, const TraceStep *step) {
    const Instruction *instruction = step->instruction;
    bool is_update = step->id && instruction->opcode != SpvOpAtomicLoad &&
                     text_starts_with(instruction_info(instruction)->name, "OpAtomic");
    return is_update ? base_of(module, instruction_operand(instruction, 2)) : 0;
}

bool atomic_updated_pointee(const Observation *observation, Id pointer) {
    const Invocation *run = &observation->runs->original.invocation;
    Id variable = base_of(observation->module, pointer);
    for (size_t i = 0; i < run->trace_count; i++)
        if (updated_variable(observation->module, &run->trace[i]) == variable)
            return true;
    return false;
}

static bool is_decorated(const Module *module, Id variable, uint32_t decoration, uint32_t value) {
    const Instruction *found = module_decoration(module, variable, decoration);
    return found && instruction_operand(found, 2) == value;
}

bool atomic_updated_buffer(const Observation *observation, const Port *port) {
    const Module *module = observation->module;
    const Invocation *run = &observation->runs->original.invocation;
    for (size_t i = 0; i < run->trace_count; i++) {
        Id variable = updated_variable(module, &run->trace[i]);
        if (variable && is_decorated(module, variable, SpvDecorationDescriptorSet, port->set) &&
            is_decorated(module, variable, SpvDecorationBinding, port->index))
            return true;
    }
    return false;
}
