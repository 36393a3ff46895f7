#include "oracles/glsl/first_wrong_step.h"

#include "base/hash.h"
#include "base/key_map.h"
#include "oracles/glsl/rewritten.h"
#include "oracles/wrong_code/operation.h"
#include "spirv/operands.h"

// A variable is unclear if it was written in parts, or with a value that is not exact.
typedef enum { VARIABLE_UNWRITTEN, VARIABLE_WRITTEN, VARIABLE_UNCLEAR } VariableState;

typedef struct {
    KeyMap ids;    // from a variable of the compiled module to the id that it is called after
    KeyMap states; // by that id
    KeyMap values; // each lane that each was given
} Assignments;

static uint64_t value_key(Id id, size_t lane, uint64_t bits) {
    uint64_t parts[] = {id, lane, bits};
    return hash_bytes((Bytes){(const uint8_t *)parts, sizeof parts});
}

static void find_variables(Assignments *assignments, const Module *module) {
    FOR_EACH_INSTRUCTION (each, module) {
        if (each->opcode != SpvOpName)
            continue;
        Id variable = instruction_operand(each, 0);
        Id id = glsl_id_of_name(bytes_of_text(instruction_text(each, 1)));
        const Instruction *definition = module_definition(module, variable);
        if (id && instruction_is(definition, SpvOpVariable)) {
            *key_map_at(&assignments->ids, variable) = id;
            key_map_at(&assignments->states, id);
        }
    }
}

static void add_store(Assignments *assignments, const Module *module, const TraceStep *store) {
    Id pointer = instruction_operand(store->instruction, 0);
    const Instruction *chain = module_definition(module, pointer);
    bool is_part = instruction_is(chain, SpvOpAccessChain);
    const uint64_t *id =
        key_map_find(&assignments->ids, is_part ? instruction_operand(chain, 2) : pointer);
    if (!id)
        return;
    uint64_t *state = key_map_at(&assignments->states, *id);
    if (*state != VARIABLE_UNCLEAR)
        *state = is_part ? VARIABLE_UNCLEAR : VARIABLE_WRITTEN;
    for (size_t i = 0; i < store->lane_count; i++) {
        if (store->lanes[i].certainty == VALUE_EXACT)
            key_map_at(&assignments->values, value_key((Id)*id, i, store->lanes[i].bits));
        else if (store->lanes[i].certainty != VALUE_UNDEFINED)
            *state = VARIABLE_UNCLEAR;
    }
}

static bool lacks_value(const Assignments *assignments, const TraceStep *step) {
    for (size_t i = 0; i < step->lane_count; i++)
        if (step->lanes[i].certainty == VALUE_EXACT &&
            !key_map_find(&assignments->values, value_key(step->id, i, step->lanes[i].bits)))
            return true;
    return false;
}

static bool uses_constant_operation(const Module *module, const Instruction *instruction,
                                    const KeyMap *unchecked_users) {
    FOR_EACH_USE (use, module, instruction)
        if (key_map_find(unchecked_users, instruction->operands[use.index]))
            return true;
    return instruction_uses_opcode(module, instruction, SpvOpSpecConstantOp);
}

WrongStep glsl_first_wrong_step(const Observation *observation, const Miscompilation *stepwise) {
    trace_pair(observation, stepwise, stepwise->original, stepwise->output);
    const Invocation *right = &observation->runs->original.invocation;
    const Invocation *wrong = &observation->runs->output.invocation;
    const Module *compiled = interpreter_module(observation->runs->output.interpreter);
    Assignments assignments = {0};
    find_variables(&assignments, compiled);
    for (size_t i = 0; i < wrong->trace_count; i++)
        if (wrong->trace[i].instruction->opcode == SpvOpStore)
            add_store(&assignments, compiled, &wrong->trace[i]);

    const Module *original = interpreter_module(observation->runs->original.interpreter);
    KeyMap unchecked_users = {0}; // results that may pass on a wrong OpSpecConstantOp unseen
    WrongStep first = {0};
    for (size_t i = 0; i < right->trace_count && !first.id; i++) {
        const TraceStep *step = &right->trace[i];
        const uint64_t *state = key_map_find(&assignments.states, step->id);
        bool is_checked = state && *state != VARIABLE_UNCLEAR;
        bool is_user = uses_constant_operation(original, step->instruction, &unchecked_users);
        if (is_checked && lacks_value(&assignments, step))
            first = (WrongStep){step->id, *state == VARIABLE_WRITTEN, is_user};
        else if (!is_checked && is_user && step->id)
            key_map_at(&unchecked_users, step->id);
    }
    key_map_free(&unchecked_users);
    key_map_free(&assignments.ids);
    key_map_free(&assignments.states);
    key_map_free(&assignments.values);
    return first;
}
