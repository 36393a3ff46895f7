#include "oracles/wrong_code/operation.h"

#include "base/key_map.h"
#include "spirv/operands.h"

typedef struct {
    const Module *module;
    const Invocation *right;
    KeyMap output_values; // the bits of every scalar that the output computed, or has as a constant
} Search;

static void collect_output_values(Search *search, const ModuleRun *output) {
    const Invocation *invocation = &output->invocation;
    for (size_t step = 0; step < invocation->trace_count; step++)
        for (size_t lane = 0; lane < invocation->trace[step].lane_count; lane++)
            key_map_at(&search->output_values, invocation->trace[step].lanes[lane].bits);
    FOR_EACH_INSTRUCTION (each, interpreter_module(output->interpreter))
        if (each->opcode == SpvOpConstant)
            key_map_at(&search->output_values,
                       (uint64_t)instruction_operand(each, 3) << 32 | instruction_operand(each, 2));
}

// An exact scalar of the step that the output never had, or NULL.
static const Number *missing_lane(const Search *search, const TraceStep *step) {
    for (const Number *lane = step->lanes; lane < step->lanes + step->lane_count; lane++)
        if (lane->certainty == VALUE_EXACT && !key_map_find(&search->output_values, lane->bits))
            return lane;
    return NULL;
}

// Copies, composites and memory pass a value on, so its first appearance is where it was made.
static const TraceStep *origin_of(const Search *search, uint64_t bits) {
    const Invocation *right = search->right;
    for (const TraceStep *step = right->trace; step < right->trace + right->trace_count; step++)
        for (size_t lane = 0; lane < step->lane_count; lane++)
            if (step->lanes[lane].bits == bits)
                return step;
    return NULL;
}

static const TraceStep *origin_of_missing_operand(const Search *search, const TraceStep *user) {
    FOR_EACH_USE (use, search->module, user->instruction) {
        const TraceStep *step = user;
        while (step > search->right->trace && step[-1].id != user->instruction->operands[use.index])
            step--;
        const Number *lane = step > search->right->trace ? missing_lane(search, step - 1) : NULL;
        if (lane)
            return origin_of(search, lane->bits);
    }
    return NULL;
}

const char *wrong_operation_by_value(const Observation *observation,
                                     const Miscompilation *miscompilation) {
    const RunPair *runs = observation->runs;
    trace_pair(observation, miscompilation, miscompilation->original, miscompilation->output);
    Search search = {
        interpreter_module(runs->original.interpreter), &runs->original.invocation, {0}};
    collect_output_values(&search, &runs->output);
    const TraceStep *step = origin_of(&search, miscompilation->first.right.bits);
    // A value that the output has too was computed rightly, and then went astray.
    step = step && missing_lane(&search, step) ? step : NULL;
    // A write that never came says nothing about the operations behind its value.
    if (invocation_is_complete(&runs->output.invocation) &&
        !write_to(&runs->output.invocation, &miscompilation->first.port))
        step = NULL;
    for (const TraceStep *earlier; step && (earlier = origin_of_missing_operand(&search, step));)
        step = earlier;
    key_map_free(&search.output_values);
    return step ? step->operation : OPERATION_CONTROL_FLOW " or " OPERATION_MEMORY;
}
