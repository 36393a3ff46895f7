#include "spirv/pointers.h"

#include "base/text.h"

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
