// Features of names and decorations.
#include "base/memory.h"
#include "base/text.h"
#include "mutators/input_features/spirv/sites.h"
#include "mutators/spirv/editing.h"
#include "spirv/layout.h"
#include "spirv/operands.h"
#include "spirv/types.h"

#include <string.h>

enum { SHORT_NAME_MAX = 32, ORDINARY_NAME_MAX = 512 };

bool is_name(const Module *module, const Instruction *instruction) {
    (void)module;
    return opcode_section(instruction->opcode) == SECTION_NAME;
}

static const char *whole_name(const Instruction *name) {
    return instruction_text(name, name->opcode == SpvOpMemberName ? 2 : 1);
}

bool is_very_long_name(const Module *module, const Instruction *instruction) {
    return is_name(module, instruction) && strlen(whole_name(instruction)) > ORDINARY_NAME_MAX;
}

const char *text_of_name(const Instruction *name) {
    const char *text = whole_name(name);
    return strlen(text) > SHORT_NAME_MAX ? "a very long one" : text;
}

bool repeats_name(const Module *module, const Instruction *instruction) {
    if (instruction->opcode != SpvOpName)
        return false;
    for (const Instruction *earlier = instruction->previous; earlier && is_name(module, earlier);
         earlier = earlier->previous)
        if (earlier->opcode == SpvOpName &&
            instruction_operand(earlier, 0) != instruction_operand(instruction, 0) &&
            text_equal(whole_name(earlier), whole_name(instruction)))
            return true;
    return false;
}

bool decorates_result(const Module *module, const Instruction *instruction) {
    if (instruction->opcode != SpvOpDecorate)
        return false;
    const Instruction *target = module_definition(module, instruction_operand(instruction, 0));
    return target && target->opcode != SpvOpFunction &&
           opcode_section(target->opcode) == SECTION_FUNCTION;
}

static bool decorates_opcode(const Module *module, const Instruction *annotation, uint32_t opcode) {
    return annotation->opcode == SpvOpGroupDecorate
               ? instruction_uses_opcode(module, annotation, opcode)
               : annotation->opcode == SpvOpDecorate &&
                     id_is(module, instruction_operand(annotation, 0), opcode);
}

bool decorates_plain_type(const Module *module, const Instruction *instruction) {
    static const uint32_t types[] = {SpvOpTypeVoid, SpvOpTypeBool, SpvOpTypeInt, SpvOpTypeFloat,
                                     SpvOpTypeFunction};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (decorates_opcode(module, instruction, types[i]))
            return true;
    return false;
}

bool decorates_vector_type(const Module *module, const Instruction *instruction) {
    return decorates_opcode(module, instruction, SpvOpTypeVector);
}

bool is_decoration_group(const Module *module, const Instruction *instruction) {
    (void)module;
    return instruction->opcode == SpvOpDecorationGroup;
}

static void decorate_targets(Module *module, Instruction *group, const Instruction *decoration,
                             const Instruction *application) {
    bool of_member = application->opcode == SpvOpGroupMemberDecorate;
    uint32_t opcode = !of_member                                  ? decoration->opcode
                      : decoration->opcode == SpvOpDecorateString ? SpvOpMemberDecorateString
                                                                  : SpvOpMemberDecorate;
    size_t step = of_member ? 2 : 1;
    for (size_t at = 1; at + step <= application->count; at += step) {
        if (application->operands[at] == instruction_result(group)) // it would never end
            continue;
        Instruction *copy =
            instruction_create(module, opcode, (Words){application->operands + at, step});
        instruction_splice(module, copy, step, 0,
                           (Words){decoration->operands + 1, decoration->count - 1U});
        module_insert(module, group, copy);
    }
}

void flatten_group(Pruning *pruning, Instruction *group) {
    Module *module = pruning->module;
    Id id = instruction_result(group);
    FOR_EACH_INSTRUCTION (application, module) {
        if (!opcode_applies_group(application->opcode) || instruction_operand(application, 0) != id)
            continue;
        FOR_EACH_INSTRUCTION (each, module)
            if (opcode_section(each->opcode) == SECTION_ANNOTATION && each != group &&
                !opcode_applies_group(each->opcode) && each->count &&
                instruction_operand(each, 0) == id)
                decorate_targets(module, group, each, application);
    }
    pruning_remove(group);
}
