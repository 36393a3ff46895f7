#include "spirv/pointers.h"

#include "base/text.h"

#include <string.h>

Id pointer_base(const Module *module, Id pointer) {
    // An invalid module may have a cycle.
    for (size_t steps = 0; steps < module->instruction_count; steps++) {
        const Instruction *step = module_definition(module, pointer);
        if (!instruction_is(step, SpvOpAccessChain) &&
            !instruction_is(step, SpvOpInBoundsAccessChain) &&
            !instruction_is(step, SpvOpCopyObject))
            break;
        pointer = instruction_operand(step, 2);
    }
    return pointer;
}

Id atomic_update_pointer(const Instruction *instruction) {
    const GrammarEntry *info = instruction_info(instruction);
    bool is_update = info && instruction_type(instruction) &&
                     instruction->opcode != SpvOpAtomicLoad &&
                     text_starts_with(info->name, "OpAtomic");
    return is_update ? instruction_operand(instruction, 2) : 0;
}

bool chain_layout(uint32_t opcode, ChainLayout *layout) {
    const GrammarEntry *info = grammar_opcode(opcode);
    *layout = (ChainLayout){0};
    if (!info || info->operand_count < 4 || !strstr(info->name, "AccessChain"))
        return false;
    for (size_t index = 2; index < info->operand_count; index++) {
        const char *name = info->operands[index].name;
        if (text_equal(name, "Base Type"))
            layout->base_type = index;
        else if (text_equal(name, "Base"))
            layout->base = index;
        else if (text_equal(name, "Element"))
            layout->element = index;
        else if (text_equal(name, "Byte stride"))
            layout->stride = index;
        else if (text_equal(name, "Indexes"))
            layout->first_index = index;
    }
    return layout->base != 0;
}
