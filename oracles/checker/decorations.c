// The targets of the decorations that kernels use (3.2.19), and of parameter attributes (3.2.18).
#include "oracles/checker/rules.h"
#include "spirv/types.h"

// Producers treat an image, a pipe or an event as a pointer, so only data counts as none.
static bool is_data_type(const Module *module, Id type) {
    return type_shape(module, type).scalar != SCALAR_NONE || id_is(module, type, SpvOpTypeStruct) ||
           id_is(module, type, SpvOpTypeArray);
}

static bool is_global_variable(const Instruction *target) {
    return target->opcode == SpvOpVariable &&
           instruction_operand(target, 2) != SpvStorageClassFunction;
}

static bool converts_to_integer(const Module *module, const Instruction *target) {
    switch (target->opcode) {
    case SpvOpConvertFToU:
    case SpvOpConvertFToS:
    case SpvOpUConvert:
    case SpvOpSConvert:
    case SpvOpConvertPtrToU:
    case SpvOpBitcast:
    case SpvOpSpecConstantOp:
        return type_shape(module, instruction_type(target)).scalar != SCALAR_FLOAT;
    default:
        return false;
    }
}

static bool needs_pointer(uint32_t attribute) {
    return attribute >= SpvFunctionParameterAttributeByVal &&
           attribute <= SpvFunctionParameterAttributeNoReadWrite;
}

// What the target must be, if it is not that.
static const char *unmet_requirement(const Check *check, const Instruction *target) {
    const Module *module = check->module;
    bool is_data = is_data_type(module, instruction_type(target));
    switch (check_argument(check, 1)) {
    case SpvDecorationCPacked:
        return target->opcode == SpvOpTypeStruct ? NULL : "a structure type";
    case SpvDecorationConstant:
        return is_global_variable(target) ? NULL : "a global variable";
    case SpvDecorationLinkageAttributes:
        return is_global_variable(target) || target->opcode == SpvOpFunction
                   ? NULL
                   : "a function or a global variable";
    case SpvDecorationSaturatedConversion:
        return converts_to_integer(module, target) ? NULL : "a conversion to an integer type";
    case SpvDecorationAlignment:
    case SpvDecorationAlignmentId:
    case SpvDecorationMaxByteOffset:
    case SpvDecorationMaxByteOffsetId:
        return is_data && target->opcode != SpvOpFunction ? "a pointer" : NULL;
    case SpvDecorationFuncParamAttr:
        return is_data && needs_pointer(check_argument(check, 2)) ? "a pointer parameter" : NULL;
    default:
        return NULL;
    }
}

bool check_decoration(const Check *check) {
    if (!instruction_is(check->instruction, SpvOpDecorate) &&
        !instruction_is(check->instruction, SpvOpDecorateId))
        return false;
    const Instruction *target = module_definition(check->module, check_argument(check, 0));
    // A group passes its decorations on, and extensions add kinds of variable and conversion.
    if (!target || target->opcode == SpvOpDecorationGroup || target->opcode > SpvOpPtrDiff)
        return false;
    const char *requirement = unmet_requirement(check, target);
    return requirement &&
           check_breach(check, "target of a decoration", "the target of %s must be %s",
                        grammar_enumerant(KIND_Decoration, check_argument(check, 1))->name,
                        requirement);
}
