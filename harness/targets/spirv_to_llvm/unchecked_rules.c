#include "harness/targets/spirv_to_llvm/unchecked_rules.h"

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
        return NULL;
    }
}

const char *unchecked_rule_broken(const Module *module) {
    const char *rule = NULL;
    for (const Instruction *each = module->first; each && !rule; each = each->next)
        rule = rule_broken_by(module, each);
    return rule;
}
