#include "oracles/wrong_code/driver.h"
#include "oracles/wrong_code/operation.h"
#include "oracles/wrong_code/value_log.h"
#include "spirv/types.h"

// Logging takes at most this many steps for one of the original's.
enum { LOGGING_STEP_FACTOR = 120 };

// A matrix, an array or a struct is not logged, so its fault first shows where a part is extracted.
static const Instruction *source_of_part(const Module *module, const Instruction *definition) {
    while (instruction_is(definition, SpvOpCompositeExtract)) {
        Id whole = instruction_operand(definition, 2);
        const Instruction *source = module_definition(module, whole);
        if (type_shape(module, value_type(module, whole)).lanes ||
            !(instruction_is(source, SpvOpLoad) || instruction_is(source, SpvOpCompositeExtract)))
            break;
        definition = source;
    }
    return definition;
}

static const char *operation_at(const Module *module, const Invocation *log, Port port) {
    if (port.offset % VALUE_LOG_ENTRY_SIZE == 0)
        return OPERATION_CONTROL_FLOW;
    port.offset -= sizeof(uint32_t);
    const PortWrite *id = write_to(log, &port);
    const Instruction *definition =
        id ? source_of_part(module, module_definition(module, (Id)id->value.bits)) : NULL;
    if (!definition || definition->opcode == SpvOpPhi || definition->opcode == SpvOpFunctionCall)
        return OPERATION_CONTROL_FLOW;
    return definition->opcode == SpvOpLoad ? OPERATION_MEMORY : operation_name(module, definition);
}

const char *wrong_operation_by_log(const Observation *observation,
                                   const Miscompilation *miscompilation) {
    ModuleRun *original = &observation->runs->original, *logged = &observation->runs->output;
    RunRequest request = miscompilation->request;
    request.options.wants_trace = true;
    module_run_invoke(original, &request);
    Port log;
    Bytes logging =
        value_log_add(miscompilation->original, &original->invocation, observation->arena, &log);
    request.options.wants_trace = false;
    request.options.step_limit = original->invocation.steps * LOGGING_STEP_FACTOR;
    module_run_load(logged, logging);
    Invocation result;
    if (!module_run_invoke(logged, &request) ||
        driver_run(observation, logging, request.options.input, &logged->invocation, &result))
        return "an unknown operation";
    Invocation right = value_log_writes(&logged->invocation, log);
    Invocation wrong = value_log_writes(&result, log);
    Comparison comparison = invocation_compare(&right, &wrong);
    if (comparison.result == COMPARISON_DIFFERENT)
        return operation_at(observation->module, &right, comparison.differences[0].port);
    return invocation_compare(&logged->invocation, &result).result == COMPARISON_DIFFERENT
               ? OPERATION_MEMORY
               : "a combination of operations";
}
