#include "harness/targets/spirv_to_llvm/unchecked_rules.h"

#include "base/text.h"
#include "spirv/types.h"

// Only Zext and Sext are for a return value.
static bool misplaces_attribute(const Module *module, const Instruction *decoration) {
    uint32_t attribute = instruction_operand(decoration, 2);
    return instruction_operand(decoration, 1) == SpvDecorationFuncParamAttr &&
           attribute >= SpvFunctionParameterAttributeByVal &&
           attribute <= SpvFunctionParameterAttributeNoReadWrite &&
           id_is(module, instruction_operand(decoration, 0), SpvOpFunction);
}

// Producers spell a pointer to void as one to bytes.
static bool has_size_of_typed_object(const Module *module, const Instruction *lifetime) {
    Id pointee = type_pointee(module, value_type(module, instruction_operand(lifetime, 0)));
    Shape shape = type_shape(module, pointee);
    return instruction_operand(lifetime, 1) && pointee && !id_is(module, pointee, SpvOpTypeVoid) &&
           !(shape.scalar == SCALAR_INT && shape.width == 8 && shape.lanes == 1);
}

// Both yield their operand, and a fence is for floats.
static bool is_mistyped_fence_or_freeze(const Module *module, const Instruction *instruction) {
    const GrammarEntry *info = instruction_info(instruction);
    bool is_fence = info && text_equal(info->name, "OpArithmeticFenceEXT");
    if (!is_fence && !(info && text_equal(info->name, "OpFreezeKHR")))
        return false;
    Id type = instruction_type(instruction);
    return value_type(module, instruction_operand(instruction, 2)) != type ||
           (is_fence && type_shape(module, type).scalar != SCALAR_FLOAT);
}

static const char *rule_broken_by(const Module *module, const Instruction *instruction) {
    switch (instruction->opcode) {
    case SpvOpDecorate:
        return misplaces_attribute(module, instruction)
                   ? "SPIR-V allows one of its attributes on no return value"
                   : NULL;
    case SpvOpLifetimeStart:
    case SpvOpLifetimeStop:
        return has_size_of_typed_object(module, instruction)
                   ? "SPIR-V wants the size 0 in the lifetime of an object that has a type"
                   : NULL;
    default:
        return is_mistyped_fence_or_freeze(module, instruction)
                   ? "a fence or a freeze has a type that its extension forbids"
                   : NULL;
    }
}

const char *unchecked_rule_broken(const Module *module) {
    const char *rule = NULL;
    for (const Instruction *each = module->first; each && !rule; each = each->next)
        rule = rule_broken_by(module, each);
    return rule;
}
