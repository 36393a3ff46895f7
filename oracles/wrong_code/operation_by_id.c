#include "oracles/wrong_code/operation.h"

#include "oracles/guilty_pass.h"
#include "oracles/wrong_code/probes.h"
#include "spirv/layout.h"
#include "spirv/operands.h"
#include "spirv/types.h"

// The modules on either side of the pass, as the observation's pair has them loaded.
typedef struct {
    const Module *before;
    const Module *after;
} Change;

static Change loaded_change(const Observation *observation) {
    return (Change){interpreter_module(observation->runs->original.interpreter),
                    interpreter_module(observation->runs->output.interpreter)};
}

static bool steps_differ(const TraceStep *right, const TraceStep *wrong) {
    for (size_t i = 0; i < right->lane_count && right->lane_count == wrong->lane_count; i++)
        if (numbers_differ(right->lanes[i], wrong->lanes[i]) ||
            (right->lanes[i].certainty == VALUE_EXACT &&
             wrong->lanes[i].certainty == VALUE_UNDEFINED))
            return true;
    return false;
}

// Each execution of an id is compared with the one of the same number. NULL if none differs.
static const TraceStep *first_difference(const Observation *observation) {
    typedef struct Link {
        const TraceStep *step;
        struct Link *next; // of the same id
    } Link;
    const Invocation *right = &observation->runs->original.invocation;
    const Invocation *wrong = &observation->runs->output.invocation;
    Link *links = ARENA_ARRAY(observation->arena, Link, wrong->trace_count);
    IdMap pending = {.arena = observation->arena};
    for (size_t i = wrong->trace_count; i-- > 0;) {
        links[i] = (Link){&wrong->trace[i], id_map_get(&pending, wrong->trace[i].id)};
        id_map_put(&pending, wrong->trace[i].id, &links[i]);
    }
    for (const TraceStep *step = right->trace; step < right->trace + right->trace_count; step++) {
        const Link *link = id_map_get(&pending, step->id);
        if (link && steps_differ(step, link->step))
            return step;
        if (link)
            id_map_put(&pending, step->id, link->next);
    }
    return NULL;
}

static bool has_block_not_in(const Module *module, const Module *other) {
    FOR_EACH_INSTRUCTION (each, module)
        if (each->opcode == SpvOpLabel && !id_is(other, instruction_result(each), SpvOpLabel))
            return true;
    return false;
}

static Id block_of(const Module *module, Id id) {
    return instruction_result(enclosing_label(module_definition(module, id)));
}

static bool is_rewritten(Change change, const Instruction *old) {
    return !instructions_equal(old, module_definition(change.after, instruction_result(old)));
}

// An operand that the pass has removed or moved, so that its own value was not compared.
static const Instruction *displaced_operand(Change change, const Instruction *user) {
    FOR_EACH_USE (use, change.before, user) {
        Id id = user->operands[use.index];
        if (value_type(change.before, id) &&
            block_of(change.before, id) != block_of(change.after, id))
            return module_definition(change.before, id);
    }
    return NULL;
}

// The operand whose own operands the rewritten instruction now uses, as when two are merged.
static const Instruction *merged_operand(Change change, const Instruction *old) {
    const Instruction *new = module_definition(change.after, instruction_result(old));
    FOR_EACH_USE (outer, change.before, old) {
        Id id = old->operands[outer.index];
        const Instruction *inner = module_definition(change.before, id);
        if (!new || !block_of(change.before, id) || instruction_uses(change.after, new, id))
            continue;
        FOR_EACH_USE (use, change.before, inner)
            if (block_of(change.before, inner->operands[use.index]) &&
                instruction_uses(change.after, new, inner->operands[use.index]))
                return inner;
    }
    return NULL;
}

static const char *blame(const Observation *observation, const TraceStep *step) {
    Change change = loaded_change(observation);
    const Instruction *displaced = step ? displaced_operand(change, step->instruction) : NULL;
    if (displaced)
        return operation_name(change.before, displaced);
    if (!step || !is_rewritten(change, step->instruction) || step->instruction->opcode == SpvOpPhi)
        return has_block_not_in(change.before, change.after) ? OPERATION_CONTROL_FLOW
                                                             : OPERATION_MEMORY;
    const Instruction *merged = merged_operand(change, step->instruction);
    return merged ? arena_format(observation->arena, "%s of %s", step->operation,
                                 operation_name(change.before, merged))
                  : step->operation;
}

static void probe_computed_values(const Observation *observation, Probes *probes) {
    const Invocation *right = &observation->runs->original.invocation;
    FOR_EACH_INSTRUCTION (each, loaded_change(observation).before)
        if (each->opcode == SpvOpSpecConstantOp)
            probes_add(probes, instruction_result(each));
    for (const TraceStep *step = right->trace; step < right->trace + right->trace_count; step++)
        if (step->lane_count)
            probes_add(probes, step->id);
}

// A chain of folds leaves only its last value in use, though its first may be the wrong one. NULL
// if the probes keep the pass from going wrong.
static const char *blame_by_probes(const Observation *observation,
                                   const Miscompilation *miscompilation, const char *flag) {
    Probes probes = {0};
    Buffer probed = {0};
    probes_start(&probes, miscompilation->before_culprit);
    probe_computed_values(observation, &probes);
    module_write(&probes.module, &probed);
    const Outcome *outcome = run_first_passes(observation, buffer_bytes(&probed), flag, ALL_PASSES);
    const char *operation = NULL;
    if (outcome_is(outcome, VERDICT_ACCEPTED)) {
        trace_pair(observation, miscompilation, buffer_bytes(&probed), outcome->output);
        const TraceStep *step = first_difference(observation);
        Id subject = step ? probes_subject(&probes, step->instruction) : 0;
        if (subject)
            operation = operation_name(&probes.module, module_definition(&probes.module, subject));
        else if (step)
            operation = blame(observation, step);
    }
    buffer_free(&probed);
    module_free(&probes.module);
    return operation;
}

const char *wrong_operation_by_id(const Observation *observation,
                                  const Miscompilation *miscompilation, const char *flag) {
    trace_pair(observation, miscompilation, miscompilation->before_culprit,
               miscompilation->after_culprit);
    Change change = loaded_change(observation);
    // Where blocks are copied, the executions of an id no longer correspond.
    if (has_block_not_in(change.after, change.before))
        return OPERATION_CONTROL_FLOW;
    const char *unprobed = blame(observation, first_difference(observation));
    const char *probed = blame_by_probes(observation, miscompilation, flag);
    return probed ? probed : unprobed;
}
