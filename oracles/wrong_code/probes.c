#include "oracles/wrong_code/probes.h"

#include "spirv/layout.h"

static Instruction *add(Module *module, Instruction *before, uint32_t opcode, Words operands) {
    return module_insert(module, before, instruction_create(module, opcode, operands));
}

static Id identity_type(Module *module, Id type) {
    FOR_EACH_INSTRUCTION (each, module)
        if (each->opcode == SpvOpTypeFunction && each->count == 3 && each->operands[1] == type &&
            each->operands[2] == type)
            return instruction_result(each);
    Id id = module_new_id(module);
    add(module, section_end(module, SECTION_GLOBAL), SpvOpTypeFunction, WORDS(id, type, type));
    return id;
}

static Id identity_function(Probes *probes, Id type) {
    Module *module = &probes->module;
    Instruction *function = id_map_get(&probes->identities, type);
    if (function)
        return instruction_result(function);
    Id signature = identity_type(module, type);
    Id id = module_new_id(module);
    Id parameter = module_new_id(module);
    function = add(module, NULL, SpvOpFunction, WORDS(type, id, 0, signature));
    function->marked = true;
    add(module, NULL, SpvOpFunctionParameter, WORDS(type, parameter));
    add(module, NULL, SpvOpLabel, WORDS(module_new_id(module)));
    add(module, NULL, SpvOpReturnValue, WORDS(parameter));
    add(module, NULL, SpvOpFunctionEnd, NO_WORDS);
    id_map_put(&probes->identities, type, function);
    return id;
}

static void add_call(Probes *probes, Instruction *before, const Instruction *value) {
    Id type = instruction_type(value);
    Id function = identity_function(probes, type);
    add(&probes->module, before, SpvOpFunctionCall,
        WORDS(type, module_new_id(&probes->module), function, instruction_result(value)));
}

// Probes at one place stay in the order in which they were added.
static Instruction *after_probes(const Probes *probes, Instruction *place) {
    while (probes_subject(probes, place))
        place = place->next;
    return place;
}

void probes_start(Probes *probes, Bytes module) {
    module_parse(&probes->module, module);
    probes->identities = module_id_map(&probes->module);
}

void probes_add(Probes *probes, Id value) {
    Instruction *definition = module_definition(&probes->module, value);
    if (!definition || definition->marked || definition->opcode == SpvOpFunctionParameter)
        return;
    definition->marked = true;
    Instruction *label = enclosing_label(definition);
    if (label) {
        bool is_phi = definition->opcode == SpvOpPhi;
        add_call(probes, is_phi ? after_probes(probes, block_body(label)) : definition->next,
                 definition);
        return;
    }
    FOR_EACH_INSTRUCTION (function, &probes->module)
        if (function->opcode == SpvOpFunction && !function->marked && function_entry(function))
            add_call(probes, after_probes(probes, block_body(function_entry(function))),
                     definition);
}

Id probes_subject(const Probes *probes, const Instruction *instruction) {
    const Instruction *function =
        instruction_is(instruction, SpvOpFunctionCall)
            ? id_map_get(&probes->identities, instruction_type(instruction))
            : NULL;
    return function && instruction_operand(instruction, 2) == instruction_result(function)
               ? instruction_operand(instruction, 3)
               : 0;
}
