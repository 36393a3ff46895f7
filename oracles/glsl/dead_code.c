#include "oracles/glsl/dead_code.h"

#include "mutators/spirv/reduction/pruning.h"
#include "spirv/operands.h"
#include "spirv/types.h"

// An atomic operation writes through its pointer, and so do Modf and Frexp.
static bool may_write(const Module *module, const Instruction *instruction) {
    if (instruction->opcode == SpvOpFunctionCall)
        return true;
    uint32_t storage;
    if (instruction->opcode == SpvOpLoad ||
        type_is_pointer(module, instruction_type(instruction), &storage))
        return false;
    FOR_EACH_USE (use, module, instruction)
        if (type_is_pointer(module, value_type(module, instruction->operands[use.index]), &storage))
            return true;
    return false;
}

static bool is_needed_only_for_result(const Module *module, const Instruction *instruction) {
    return instruction_type(instruction) && instruction->opcode != SpvOpFunction &&
           instruction->opcode != SpvOpFunctionParameter && !may_write(module, instruction);
}

static void note_uses(const Module *module, Instruction *user, IdMap *users) {
    FOR_EACH_USE (use, module, user)
        id_map_put(users, user->operands[use.index], user);
}

void dead_code_remove(Bytes input, Buffer *output) {
    Module module = {0};
    module_parse(&module, input);
    Pruning pruning = pruning_start(&module);
    IdMap users = module_id_map(&module);
    // Only a phi can come before a value that it uses.
    FOR_EACH_INSTRUCTION (each, &module)
        if (each->opcode == SpvOpPhi)
            note_uses(&module, each, &users);
    for (Instruction *each = module.last; pruning.first_function && each != pruning.first_function;
         each = each->previous) {
        if (is_needed_only_for_result(&module, each) &&
            !id_map_get(&users, instruction_result(each)))
            pruning_remove(each);
        else
            note_uses(&module, each, &users);
    }
    pruning_finish(&pruning, PRUNE_WITH_USERS);
    module_write(&module, output);
    module_free(&module);
}
