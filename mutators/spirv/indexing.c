#include "mutators/spirv/indexing.h"

#include "spirv/pointers.h"
#include "spirv/types.h"

bool opcode_lists_members(uint32_t opcode) {
    return opcode == SpvOpConstantComposite || opcode == SpvOpSpecConstantComposite ||
           opcode == SpvOpCompositeConstruct;
}

static Id operand_type(const IndexStep *step, size_t operand) {
    return value_type(step->module, instruction_operand(step->instruction, operand));
}

static IndexStep begin(IndexStep step, Id type, size_t first, size_t end) {
    step.selected = type;
    step.operand = first - 1;
    step.end = end < step.instruction->count ? end : step.instruction->count;
    return step;
}

IndexStep index_start(const Module *module, const Instruction *instruction) {
    IndexStep step = {.module = module, .instruction = instruction, .is_literal = true};
    switch (instruction->opcode) {
    case SpvOpMemberName:
    case SpvOpMemberDecorate:
    case SpvOpMemberDecorateString:
        return begin(step, instruction_operand(instruction, 0), 1, 2);
    case SpvOpArrayLength:
        return begin(step, type_pointee(module, operand_type(&step, 2)), 3, 4);
    case SpvOpCompositeExtract:
        return begin(step, operand_type(&step, 2), 3, SIZE_MAX);
    case SpvOpCompositeInsert:
        return begin(step, operand_type(&step, 3), 4, SIZE_MAX);
    default:
        break;
    }
    ChainLayout chain;
    if (!chain_layout(instruction->opcode, &chain) || !chain.first_index)
        return step;
    step.is_literal = false;
    Id type = chain.base_type ? instruction_operand(instruction, chain.base_type)
                              : type_pointee(module, operand_type(&step, chain.base));
    return begin(step, type, chain.first_index, SIZE_MAX);
}

bool index_next(IndexStep *step) {
    if (!step->selected || ++step->operand >= step->end)
        return false;
    uint32_t word = step->instruction->operands[step->operand];
    uint64_t value = word;
    if (!step->is_literal && !constant_integer(step->module, word, &value))
        value = 0;
    step->value = (uint32_t)value;
    step->composite = step->selected;
    step->selected = type_member(step->module, step->composite, step->value);
    return true;
}
