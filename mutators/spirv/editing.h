// Small edits of the instruction list that reductions and mutations share.
#pragma once

#include "spirv/module.h"

static inline bool instruction_is_merge(const Instruction *instruction) {
    return instruction_is(instruction, SpvOpSelectionMerge) ||
           instruction_is(instruction, SpvOpLoopMerge);
}

// Neither the old nor the new opcode may have a result.
static inline void instruction_rewrite(Module *module, Instruction *instruction, uint32_t opcode,
                                       Words operands) {
    instruction->opcode = (uint16_t)opcode;
    instruction_splice(module, instruction, 0, instruction->count, operands);
}

// Moves `first` to `last`, inclusive. `before` must not be one of them.
static inline void instructions_move(Module *module, Instruction *first, const Instruction *last,
                                     Instruction *before) {
    while (first) {
        Instruction *moved = first;
        first = moved == last ? NULL : moved->next;
        module_remove(module, moved);
        module_insert(module, before, moved);
    }
}
