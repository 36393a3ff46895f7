#include "harness/targets/shared/module_doubts.h"

#include "base/text.h"
#include "harness/targets/shared/unchecked_rules.h"
#include "spirv/pointers.h"
#include "spirv/types.h"

#include <string.h>

// The validator's source has rules for nearly all that Khronos or several vendors have specified.
static bool is_checked_extension(const char *opcode) {
    return (text_ends_with(opcode, "KHR") || text_ends_with(opcode, "EXT")) &&
           !TEXT_CONTAINS_ANY(opcode, "OpUntypedPrefetch", "OpFreeze", "OpArithmeticFence",
                              "OpGroupNonUniformPartition");
}

bool opcode_is_weakly_checked(const GrammarEntry *opcode) {
    return (opcode->first_minor == MINOR_NEVER && !is_checked_extension(opcode->name)) ||
           opcode->value == SpvOpSizeOf || opcode->value == SpvOpGenericPtrMemSemantics ||
           text_equal(opcode->family, "Group") || text_equal(opcode->family, "Device-Side_Enqueue");
}

// Such as Inline with DontInline, or Flatten with DontFlatten.
static const char *doubt_about_control(uint32_t mask) {
    return (mask & 3) == 3 ? "a control mask contradicts itself" : NULL;
}

static bool returns_value_and_struct(const Module *module, const Instruction *decoration) {
    if (instruction_operand(decoration, 1) != SpvDecorationFuncParamAttr ||
        instruction_operand(decoration, 2) != SpvFunctionParameterAttributeSret)
        return false;
    const Instruction *function = module_definition(module, instruction_operand(decoration, 0));
    while (instruction_is(function, SpvOpFunctionParameter))
        function = function->previous;
    return instruction_is(function, SpvOpFunction) &&
           !id_is(module, instruction_type(function), SpvOpTypeVoid);
}

static bool steps_over_void(const Module *module, const Instruction *instruction) {
    ChainLayout chain;
    return chain_layout(instruction->opcode, &chain) && chain.base_type &&
           id_is(module, instruction_operand(instruction, chain.base_type), SpvOpTypeVoid);
}

static const char *doubt_about_instruction(const Module *module, const Instruction *instruction) {
    const GrammarEntry *info = instruction_info(instruction);
    switch (instruction->opcode) {
    case SpvOpExtInstImport:
        return TEXT_CONTAINS_ANY(instruction_text(instruction, 1), "GLSL.std.", "OpenCL.std")
                   ? NULL
                   : "the validator checks little of one of its instruction sets";
    case SpvOpTypeFloat:
        return instruction->count > 2 ? "the validator takes any float encoding for a float" : NULL;
    case SpvOpVariable:
        return id_is(module, type_pointee(module, instruction_type(instruction)), SpvOpTypeVoid)
                   ? "a variable has the type void"
                   : NULL;
    case SpvOpFunction:
        return doubt_about_control(instruction_operand(instruction, 2));
    case SpvOpFunctionParameter:
        return id_is(module, instruction_type(instruction), SpvOpTypeOpaque)
                   ? "a struct without a body is passed by value"
                   : NULL;
    case SpvOpDecorate:
        return returns_value_and_struct(module, instruction)
                   ? "a function returns both a value and, through a parameter, a struct"
                   : NULL;
    case SpvOpSelectionMerge:
        return doubt_about_control(instruction_operand(instruction, 1));
    default:
        if (instruction->opcode == grammar_opcode_value("OpUntypedVariableKHR") &&
            id_is(module, instruction_operand(instruction, 3), SpvOpTypeVoid))
            return "a variable has the type void";
        if (steps_over_void(module, instruction))
            return "an access chain has the base type void";
        return info && opcode_is_weakly_checked(info)
                   ? "the validator has few rules for one of its instructions"
                   : NULL;
    }
}

static bool has_layout(const Module *module, Id type) {
    while (id_is(module, type, SpvOpTypeArray) || id_is(module, type, SpvOpTypeRuntimeArray))
        type = type_member(module, type, 0);
    return type_shape(module, type).width || id_is(module, type, SpvOpTypeMatrix) ||
           id_is(module, type, SpvOpTypeStruct) || type_is_pointer(module, type, NULL);
}

bool module_has_opaque_block_member(const Module *module) {
    FOR_EACH_INSTRUCTION (each, module)
        if (each->opcode == SpvOpMemberDecorate &&
            instruction_operand(each, 2) == SpvDecorationOffset &&
            !has_layout(module, type_member(module, instruction_operand(each, 0),
                                            instruction_operand(each, 1))))
            return true;
    return false;
}

bool module_has_unchecked_extension(const Module *module) {
    FOR_EACH_INSTRUCTION (each, module)
        if (each->opcode == SpvOpExtension &&
            TEXT_CONTAINS_ANY(instruction_text(each, 0), "SPV_INTEL_", "SPV_ALTERA_"))
            return true;
    return false;
}

const char *doubt_about_module(const Observation *observation) {
    const Module *module = observation->module;
    const char *doubt = unchecked_rule_broken(module);
    if (doubt)
        return doubt;
    if (module_has_unchecked_extension(module))
        return "the validator has few rules for one of its extensions";
    if (module_has_opaque_block_member(module))
        return "a buffer has a member of a type to which SPIR-V gives no layout";
    for (const Instruction *each = module->first; each && !doubt; each = each->next)
        doubt = doubt_about_instruction(module, each);
    return doubt;
}

bool module_has_no_decoration_group(const Observation *observation) {
    return !module_find(observation->module, SpvOpDecorationGroup);
}
