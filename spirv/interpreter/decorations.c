#include "spirv/interpreter/machine.h"
#include "spirv/layout.h"

unsigned decoration_qualifier(uint32_t kind) {
    switch (kind) {
    case SpvDecorationRelaxedPrecision:
        return QUALIFIER_RELAXED;
    case SpvDecorationNonWritable:
    case SpvDecorationConstant:
        return QUALIFIER_NON_WRITABLE;
    case SpvDecorationNonReadable:
        return QUALIFIER_NON_READABLE;
    default:
        return 0;
    }
}

static void decorate(Machine *machine, Id id, uint32_t member, uint32_t kind, Words operands) {
    Definition *target = id_map_get(machine->ids, id);
    machine_charge(machine, 1);
    if (!target)
        return;
    Decoration *decoration = MACHINE_ARRAY(machine, Decoration, 1);
    *decoration = (Decoration){target->decorations, member, kind, operands};
    target->decorations = decoration;
    target->qualifiers |= member == NO_MEMBER ? decoration_qualifier(kind) : 0;
}

static void decorate_as_group(Machine *machine, bool has_members) {
    const Instruction *instruction = machine->instruction;
    const Definition *group = machine_definition(machine, instruction_operand(instruction, 0));
    for (size_t i = 1; i < instruction->count; i += 1U + has_members)
        for (const Decoration *each = group->decorations; each; each = each->next)
            decorate(machine, instruction->operands[i],
                     has_members ? instruction_operand(instruction, i + 1) : NO_MEMBER, each->kind,
                     each->operands);
}

void decorations_gather(Machine *machine) {
    const Instruction *instruction = machine->instruction;
    Id target = instruction_operand(instruction, 0);
    if (instruction->opcode == SpvOpDecorate)
        decorate(machine, target, NO_MEMBER, instruction_operand(instruction, 1),
                 instruction_words(instruction, 2));
    else if (instruction->opcode == SpvOpMemberDecorate)
        decorate(machine, target, instruction_operand(instruction, 1),
                 instruction_operand(instruction, 2), instruction_words(instruction, 3));
    else if (opcode_applies_group(instruction->opcode))
        decorate_as_group(machine, instruction->opcode == SpvOpGroupMemberDecorate);
}

const Decoration *decoration_find(Machine *machine, const Definition *target, uint32_t member,
                                  uint32_t kind) {
    size_t passed = 0;
    const Decoration *each = target ? target->decorations : NULL;
    for (; each && (each->kind != kind || each->member != member); each = each->next)
        passed++;
    machine_charge_items(machine, passed);
    return each;
}

uint32_t decoration_value(Machine *machine, const Definition *target, uint32_t member,
                          uint32_t kind) {
    const Decoration *decoration = decoration_find(machine, target, member, kind);
    return decoration && decoration->operands.count ? decoration->operands.data[0] : GRAMMAR_ABSENT;
}
