#include "harness/targets/spirv_to_llvm/unchecked_rules.h"

#include "base/text.h"
#include "spirv/types.h"

// All but Zext and Sext are for pointers, and none of those is for a return value.
static bool misplaces_attribute(const Module *module, const Instruction *decoration) {
    uint32_t attribute = instruction_operand(decoration, 2);
    Id target = instruction_operand(decoration, 0);
    return instruction_operand(decoration, 1) == SpvDecorationFuncParamAttr &&
           attribute >= SpvFunctionParameterAttributeByVal &&
           attribute <= SpvFunctionParameterAttributeNoReadWrite &&
           !id_is(module, target, SpvOpDecorationGroup) &&
           !(id_is(module, target, SpvOpFunctionParameter) &&
             type_is_pointer(module, value_type(module, target), NULL));
}

// Producers spell a pointer to void as one to bytes.
static bool has_size_of_typed_object(const Module *module, const Instruction *lifetime) {
    Id pointee = type_pointee(module, value_type(module, instruction_operand(lifetime, 0)));
    Shape shape = type_shape(module, pointee);
    return instruction_operand(lifetime, 1) && pointee && !id_is(module, pointee, SpvOpTypeVoid) &&
           !(shape.scalar == SCALAR_INT && shape.width == 8 && shape.lanes == 1);
}

// The operands of a reduction or a scan are its type, its result, Execution, Operation and X.
static bool reduces_to_other_type(const Module *module, const Instruction *instruction) {
    const GrammarEntry *info = instruction_info(instruction);
    return info && text_equal(info->family, "Group") && info->operand_count == 5 &&
           text_equal(grammar_kinds[info->operands[3].kind].name, "GroupOperation") &&
           value_type(module, instruction_operand(instruction, 4)) != instruction_type(instruction);
}

static const char *rule_broken_by(const Module *module, const Instruction *instruction) {
    switch (instruction->opcode) {
    case SpvOpDecorate:
        return misplaces_attribute(module, instruction)
                   ? "SPIR-V allows one of its attributes only on a pointer parameter"
                   : NULL;
    case SpvOpLifetimeStart:
    case SpvOpLifetimeStop:
        return has_size_of_typed_object(module, instruction)
                   ? "SPIR-V wants the size 0 in the lifetime of an object that has a type"
                   : NULL;
    default:
        return reduces_to_other_type(module, instruction)
                   ? "SPIR-V wants the operand of a group operation to have its result's type"
                   : NULL;
    }
}

const char *unchecked_rule_broken(const Module *module) {
    const char *rule = NULL;
    for (const Instruction *each = module->first; each && !rule; each = each->next)
        rule = rule_broken_by(module, each);
    return rule;
}
