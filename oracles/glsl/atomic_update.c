#include "oracles/glsl/atomic_update.h"

#include "oracles/wrong_code/compare.h"
#include "spirv/layout.h"
#include "spirv/pointers.h"

// 0 for a step that is no atomic update.
static Id updated_variable(const Module *module, const TraceStep *step) {
    return pointer_base(module, atomic_update_pointer(step->instruction));
}

bool atomic_updated_pointee(const Observation *observation, Id pointer) {
    const Invocation *run = &observation->runs->original.invocation;
    Id variable = pointer_base(observation->module, pointer);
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
