#include "harness/targets/shared/unchecked_annotations.h"

#include "base/memory.h"
#include "base/text.h"
#include "spirv/layout.h"
#include "spirv/operands.h"
#include "spirv/types.h"

// Only Zext and Sext are for a return value.
static bool misplaces_attribute(const Module *module, const Instruction *decoration) {
    uint32_t attribute = instruction_operand(decoration, 2);
    return instruction_operand(decoration, 1) == SpvDecorationFuncParamAttr &&
           attribute >= SpvFunctionParameterAttributeByVal &&
           attribute <= SpvFunctionParameterAttributeNoReadWrite &&
           id_is(module, instruction_operand(decoration, 0), SpvOpFunction);
}

static bool decorates_local_variable(const Module *module, const Instruction *decoration) {
    const Instruction *target = module_definition(module, instruction_operand(decoration, 0));
    return instruction_is(target, SpvOpVariable) &&
           instruction_operand(target, 2) == SpvStorageClassFunction;
}

static bool makes_local_variable_builtin(const Module *module, const Instruction *decoration) {
    return instruction_operand(decoration, 1) == SpvDecorationBuiltIn &&
           decorates_local_variable(module, decoration);
}

static bool binds_builtin(const Module *module, const Instruction *decoration) {
    return instruction_operand(decoration, 1) == SpvDecorationBinding &&
           module_decoration(module, instruction_operand(decoration, 0), SpvDecorationBuiltIn);
}

static bool binds_local_variable(const Module *module, const Instruction *decoration) {
    uint32_t kind = instruction_operand(decoration, 1);
    return (kind == SpvDecorationDescriptorSet || kind == SpvDecorationBinding) &&
           decorates_local_variable(module, decoration);
}

// Intel's floating-point controls.
static bool is_only_for_functions(uint32_t decoration) {
    const GrammarEntry *entry = grammar_enumerant(KIND_Decoration, decoration);
    return entry && text_starts_with(entry->name, "Function");
}

static bool has_odd_alignment(const Instruction *decoration) {
    uint32_t alignment = instruction_operand(decoration, 2);
    return instruction_operand(decoration, 1) == SpvDecorationAlignment &&
           (!alignment || (alignment & (alignment - 1)));
}

// SPV_EXT_float8, and Intel's further conversions.
static bool misplaces_saturation(const Module *module, const Instruction *decoration) {
    enum { SATURATED_TO_LARGEST_FLOAT8 = 4216 };
    if (instruction_operand(decoration, 1) != SATURATED_TO_LARGEST_FLOAT8)
        return false;
    const Instruction *target = module_definition(module, instruction_operand(decoration, 0));
    Shape result = type_shape(module, instruction_type(target));
    return result.scalar != SCALAR_FLOAT || result.width != 8;
}

// Producers also put it on functions and on any pointer.
static bool gives_value_a_semantic(const Module *module, const Instruction *decoration) {
    const Instruction *target = module_definition(module, instruction_operand(decoration, 0));
    return instruction_operand(decoration, 1) == SpvDecorationUserSemantic &&
           instruction_type(target) && target->opcode != SpvOpFunction &&
           !type_is_pointer(module, instruction_type(target), NULL);
}

// The type of a function is that of its return value.
static bool extends_no_integer(const Module *module, const Instruction *decoration) {
    Id type = instruction_type(module_definition(module, instruction_operand(decoration, 0)));
    ScalarKind scalar = type_shape(module, type).scalar;
    return instruction_operand(decoration, 1) == SpvDecorationFuncParamAttr &&
           instruction_operand(decoration, 2) <= SpvFunctionParameterAttributeSext && type &&
           scalar != SCALAR_INT && scalar != SCALAR_BOOL;
}

static bool makes_type_non_uniform(const Module *module, const Instruction *decoration) {
    return instruction_operand(decoration, 1) == SpvDecorationNonUniform &&
           id_is_type(module, instruction_operand(decoration, 0));
}

static const char *rule_broken_by_decoration(const Module *module, const Instruction *decoration) {
    if (makes_local_variable_builtin(module, decoration))
        return "no client API has a built-in in a function's own variable";
    if (binds_local_variable(module, decoration))
        return "no client API binds a function's own variable";
    if (binds_builtin(module, decoration))
        return "no client API binds a built-in variable";
    if (has_odd_alignment(decoration))
        return "an alignment is no power of two";
    if (misplaces_saturation(module, decoration))
        return "only a conversion to an 8-bit float saturates to the largest one";
    if (gives_value_a_semantic(module, decoration))
        return "a user's semantic is on a value, and not on a variable";
    if (extends_no_integer(module, decoration))
        return "only an integer can be extended with zeros or its sign";
    if (makes_type_non_uniform(module, decoration))
        return "only an object can be NonUniform, and no type";
    return misplaces_attribute(module, decoration)
               ? "SPIR-V allows one of its attributes on no return value"
               : NULL;
}

// As if each decoration of the group stood on each of its targets.
static const char *rule_broken_by_group(const Module *module, const Instruction *application) {
    const char *rule = NULL;
    for (const Instruction *each = module->first; each != application; each = each->next) {
        if (each->opcode != SpvOpDecorate ||
            instruction_operand(each, 0) != instruction_operand(application, 0))
            continue;
        for (size_t at = 1; !rule && at < application->count; at++) {
            uint32_t words[] = {application->operands[at], instruction_operand(each, 1),
                                instruction_operand(each, 2)};
            rule = rule_broken_by_decoration(module, &(Instruction){.operands = words,
                                                                    .count = COUNT_OF(words),
                                                                    .opcode = SpvOpDecorate});
        }
    }
    return rule;
}

static bool lays_out_no_matrix(const Module *module, const Instruction *annotation) {
    uint32_t kind = instruction_operand(annotation, 2);
    if (kind != SpvDecorationRowMajor && kind != SpvDecorationColMajor &&
        kind != SpvDecorationMatrixStride)
        return false;
    Id member =
        type_member(module, instruction_operand(annotation, 0), instruction_operand(annotation, 1));
    return type_shape(module, member).scalar != SCALAR_NONE;
}

static const char *rule_broken_by_member(const Module *module, const Instruction *annotation) {
    if (lays_out_no_matrix(module, annotation))
        return "a scalar or a vector has the layout of a matrix";
    return is_only_for_functions(instruction_operand(annotation, 2))
               ? "a member has a decoration that is only for functions"
               : NULL;
}

static bool has_other_literal_than_string(const Module *module, const Instruction *annotation) {
    enum { FIRST_LITERAL = 2 };
    FOR_EACH_OPERAND (operand, module, annotation)
        if (operand.index >= FIRST_LITERAL && operand.kind != KIND_LiteralString)
            return true;
    return false;
}

const char *unchecked_rule_broken_by_annotation(const Module *module,
                                                const Instruction *annotation) {
    if (annotation->opcode == SpvOpDecorateString &&
        has_other_literal_than_string(module, annotation))
        return "an OpDecorateString has an operand that is no string";
    if (annotation->opcode == SpvOpMemberDecorate)
        return rule_broken_by_member(module, annotation);
    return annotation->opcode == SpvOpGroupDecorate ? rule_broken_by_group(module, annotation)
                                                    : rule_broken_by_decoration(module, annotation);
}
