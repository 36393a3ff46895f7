#include "mutators/spirv/indexing.h"

#include "base/text.h"
#include "spirv/types.h"

#include <string.h>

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
