#include "spirv/operands.h"

#include "spirv/types.h"

#include <string.h>

enum { IMPORT_NAME_WORDS_MAX = 64 };

static const OperandInfo any_ids = {KIND_IdRef, QUANTITY_ANY, ""};

static OperandQueue operands_of(const GrammarEntry *entry) {
    return entry ? (OperandQueue){entry->operands, entry->operand_count} : (OperandQueue){0};
}

Operand operand_start(const Module *module, const Instruction *instruction) {
    return (Operand){.module = module,
                     .instruction = instruction,
                     .expected = operands_of(instruction_info(instruction))};
}

static const OperandInfo *take(OperandQueue *queue) {
    const OperandInfo *info = queue->next;
    if (info->quantity != QUANTITY_ANY) {
        queue->next++;
        queue->count--;
    }
    return info;
}

static const OperandInfo *next_expected(Operand *operand) {
    while (!operand->parameters.count && operand->mask) {
        uint32_t lowest_bit = operand->mask & -operand->mask;
        operand->mask ^= lowest_bit;
        operand->parameters = operands_of(grammar_enumerant(operand->mask_kind, lowest_bit));
    }
    if (operand->parameters.count)
        return take(&operand->parameters);
    return operand->expected.count ? take(&operand->expected) : NULL;
}

static void expect_embedded_operands(Operand *operand, uint32_t word) {
    if (operand->kind == KIND_LiteralExtInstInteger) {
        const ExtendedSet *set =
            module_extended_set(operand->module, instruction_operand(operand->instruction, 2));
        const GrammarEntry *entry = set ? grammar_find(&set->instructions, word) : NULL;
        operand->expected = entry ? operands_of(entry) : (OperandQueue){&any_ids, 1};
        return;
    }
    const GrammarEntry *entry = grammar_opcode(word);
    operand->expected = (OperandQueue){0};
    if (entry && entry->has_type && entry->has_result)
        operand->expected = (OperandQueue){entry->operands + 2, entry->operand_count - 2U};
}

static size_t literal_words(const Operand *operand, size_t available) {
    const Instruction *instruction = operand->instruction;
    if (operand->kind == KIND_LiteralString)
        return strnlen((const char *)&instruction->operands[operand->index], available * 4) / 4 + 1;
    if (operand->kind == KIND_LiteralContextDependentNumber)
        return available;
    if (instruction->opcode == SpvOpSwitch) {
        Id selector_type = value_type(operand->module, instruction->operands[0]);
        return type_shape(operand->module, selector_type).width > 32 ? 2 : 1;
    }
    return 1;
}

bool operand_next(Operand *operand) {
    const Instruction *instruction = operand->instruction;
    operand->index += operand->words;
    operand->words = 0;
    if (!instruction || operand->index >= instruction->count)
        return false;
    const OperandInfo *info = next_expected(operand);
    if (!info)
        return false;
    operand->name = info->name;
    if (grammar_kinds[info->kind].category == CATEGORY_PAIR) {
        operand->parameters = (OperandQueue){grammar_kinds[info->kind].halves, 2};
        info = take(&operand->parameters);
    }
    operand->kind = info->kind;
    operand->words = 1;

    uint32_t word = instruction->operands[operand->index];
    KindCategory category = grammar_kinds[info->kind].category;
    if (category == CATEGORY_ID)
        return true;
    if (category == CATEGORY_VALUE_ENUM) {
        OperandQueue parameters = operands_of(grammar_enumerant(info->kind, word));
        if (parameters.count)
            operand->parameters = parameters;
    } else if (category == CATEGORY_BIT_ENUM) {
        operand->mask_kind = info->kind;
        operand->mask = word;
    } else if (info->kind == KIND_LiteralExtInstInteger ||
               info->kind == KIND_LiteralSpecConstantOpInteger) {
        expect_embedded_operands(operand, word);
    } else {
        size_t available = instruction->count - operand->index;
        size_t words = literal_words(operand, available);
        operand->words = words < available ? words : available;
    }
    return true;
}

bool operand_next_use(Operand *operand) {
    while (operand_next(operand))
        if (operand_is_id(operand) && operand->kind != KIND_IdResult)
            return true;
    return false;
}

const ExtendedSet *module_extended_set(const Module *module, Id import) {
    const Instruction *definition = module_definition(module, import);
    if (!instruction_is(definition, SpvOpExtInstImport) ||
        definition->count > IMPORT_NAME_WORDS_MAX)
        return NULL;
    return grammar_set_named(instruction_text(definition, 1));
}

const GrammarEntry *instruction_extended_info(const Module *module,
                                              const Instruction *instruction) {
    const GrammarEntry *info = instruction_info(instruction);
    if (!info || info->operand_count < 4 || info->operands[3].kind != KIND_LiteralExtInstInteger)
        return NULL;
    const ExtendedSet *set = module_extended_set(module, instruction_operand(instruction, 2));
    return set ? grammar_find(&set->instructions, instruction_operand(instruction, 3)) : NULL;
}

bool instruction_lacks_operand(const Module *module, const Instruction *instruction) {
    Operand operand = operand_start(module, instruction);
    while (operand_next(&operand)) {
    }
    const OperandInfo *next = next_expected(&operand);
    return next && next->quantity == QUANTITY_ONE;
}

// Much cheaper than a walk, and it rules out nearly every instruction.
static bool has_word(const Instruction *instruction, uint32_t word) {
    for (size_t i = 0; i < instruction->count; i++)
        if (instruction->operands[i] == word)
            return true;
    return false;
}

bool instruction_uses(const Module *module, const Instruction *instruction, Id id) {
    if (!instruction || !has_word(instruction, id))
        return false;
    FOR_EACH_USE (use, module, instruction)
        if (instruction->operands[use.index] == id)
            return true;
    return false;
}

bool instruction_uses_opcode(const Module *module, const Instruction *instruction,
                             uint32_t opcode) {
    FOR_EACH_USE (use, module, instruction)
        if (instruction_is(module_definition(module, instruction->operands[use.index]), opcode))
            return true;
    return false;
}

size_t module_replace_uses(Module *module, Id old_id, Id new_id) {
    size_t count = 0;
    FOR_EACH_INSTRUCTION (instruction, module) {
        if (!has_word(instruction, old_id))
            continue;
        FOR_EACH_USE (use, module, instruction) {
            if (instruction->operands[use.index] == old_id) {
                instruction->operands[use.index] = new_id;
                count++;
            }
        }
    }
    return count;
}

uint64_t instruction_form(const Instruction *instruction) {
    uint32_t detail = 0;
    if (instruction->opcode == SpvOpExtInst)
        detail = instruction_operand(instruction, 3);
    else if (instruction->opcode == SpvOpMemberDecorate)
        detail = instruction_operand(instruction, 2);
    else if (instruction->opcode == SpvOpDecorate || instruction->opcode == SpvOpExecutionMode)
        detail = instruction_operand(instruction, 1);
    return (uint64_t)detail << 16 | instruction->opcode;
}
