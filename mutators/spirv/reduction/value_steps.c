#include "base/text.h"
#include "mutators/spirv/reduction/steps.h"

#include "mutators/spirv/indexing.h"
#include "spirv/operands.h"
#include "spirv/types.h"

#include <string.h>

void step_undefine(Pruning *pruning, Instruction *value) {
    pruning_replace(pruning, value, pruning_undefined(pruning, instruction_type(value)));
}

void step_bypass(Pruning *pruning, Instruction *instruction) {
    Module *module = pruning->module;
    Id type = instruction_type(instruction);
    FOR_EACH_USE (use, module, instruction) {
        Id operand = instruction->operands[use.index];
        if (type ? value_type(module, operand) == type : id_is_type(module, operand)) {
            pruning_replace(pruning, instruction, operand);
            return;
        }
    }
}

void step_take_last_value(Pruning *pruning, Instruction *phi) {
    pruning_replace(pruning, phi, phi->operands[phi->count - 2]);
}

static bool can_substitute(const Instruction *global, const Instruction *instruction) {
    if (instruction_type(instruction))
        return instruction_type(global) == instruction_type(instruction);
    Words parts = instruction_words(instruction, 1);
    return global->opcode == instruction->opcode && global->count == instruction->count &&
           (!parts.count || !memcmp(global->operands + 1, parts.data, parts.count * sizeof(Id)));
}

void step_reuse_global(Pruning *pruning, Instruction *instruction) {
    for (Instruction *global = pruning->module->first;
         global != instruction && global != pruning->first_function; global = global->next) {
        if (can_substitute(global, instruction)) {
            pruning_replace(pruning, instruction, instruction_result(global));
            return;
        }
    }
}

// Whether the grammar lets the operand at `position` of `info` be left out.
static bool is_optional(const GrammarEntry *info, size_t position) {
    return position < info->operand_count && info->operands[position].quantity != QUANTITY_ONE;
}

// The index of the first word that the instruction can do without.
static size_t first_optional_word(const Module *module, const Instruction *instruction) {
    size_t position = 0;
    size_t end = 0;
    FOR_EACH_OPERAND (operand, module, instruction) {
        if (is_optional(instruction_info(instruction), position++))
            break;
        end = operand.index + operand.words;
    }
    return instruction_info(instruction) ? end : instruction->count;
}

void step_drop_optional_operands(Pruning *pruning, Instruction *instruction) {
    instruction->count = (uint16_t)first_optional_word(pruning->module, instruction);
}

void step_drop_last_operand(Pruning *pruning, Instruction *instruction) {
    size_t optional = first_optional_word(pruning->module, instruction);
    bool has_pairs = instruction->opcode == SpvOpSwitch || instruction->opcode == SpvOpPhi;
    size_t starts[2] = {0, 0};
    FOR_EACH_OPERAND (operand, pruning->module, instruction) {
        starts[1] = starts[0];
        starts[0] = operand.index;
    }
    if (starts[has_pairs] >= optional && optional > 0)
        instruction->count = (uint16_t)starts[has_pairs];
}

// "main" and the name of an extension read better whole.
void step_shorten_text(Pruning *pruning, Instruction *instruction) {
    if (instruction->opcode == SpvOpExtension &&
        text_starts_with(instruction_text(instruction, 0), "SPV_"))
        return;
    FOR_EACH_OPERAND (operand, pruning->module, instruction) {
        if (operand.kind == KIND_LiteralString && operand.words > 2) {
            uint32_t three_characters = instruction->operands[operand.index] & 0xffffff;
            instruction_splice(pruning->module, instruction, operand.index, operand.words,
                               WORDS(three_characters));
            return;
        }
    }
}

static void renumber_index(Pruning *pruning, Instruction *user, const IndexStep *step,
                           uint32_t removed) {
    Module *module = pruning->module;
    if (step->value == removed) {
        pruning_remove(user);
    } else if (step->value > removed && step->is_literal) {
        user->operands[step->operand]--;
    } else if (step->value > removed) {
        Id type = value_type(module, user->operands[step->operand]);
        Id lower = module_new_id(module);
        module_insert(
            module, pruning->first_function,
            instruction_create(module, SpvOpConstant, WORDS(type, lower, step->value - 1)));
        user->operands[step->operand] = lower;
    }
}

void step_remove_member(Pruning *pruning, Instruction *structure, uint32_t member) {
    Module *module = pruning->module;
    Id type = instruction_result(structure);
    FOR_EACH_INSTRUCTION (user, module) {
        FOR_EACH_INDEX (step, module, user)
            if (step.composite == type)
                renumber_index(pruning, user, &step, member);
        if (instruction_type(user) == type && opcode_lists_members(user->opcode))
            instruction_splice(module, user, 2 + (size_t)member, 1, NO_WORDS);
    }
    instruction_splice(module, structure, 1 + (size_t)member, 1, NO_WORDS);
}

void step_remove_capability(Pruning *pruning, Instruction *capability) {
    pruning_remove(capability);
    FOR_EACH_INSTRUCTION (each, pruning->module) {
        const GrammarEntry *info = instruction_info(each);
        if (info && info->capability_count == 1 &&
            info->capabilities[0] == instruction_operand(capability, 0))
            pruning_remove(each);
    }
}
