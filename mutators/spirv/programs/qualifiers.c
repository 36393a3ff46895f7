// Decorations that a source language spreads over many values, such as mediump and precise.
#include "mutators/spirv/programs/annotations.h"

#include "base/memory.h"

enum { MARKS_MAX = 80 };

static bool is_number(const Module *module, const Instruction *instruction) {
    Id type = instruction_type(instruction);
    if (instruction->opcode == SpvOpVariable || instruction->opcode == SpvOpFunctionParameter)
        type = type_pointee(module, type) ? type_pointee(module, type) : type;
    if (id_is(module, type, SpvOpTypeArray) || id_is(module, type, SpvOpTypeMatrix))
        type = type_member(module, type, 0);
    return (type_shape(module, type).width == 32 || id_is(module, type, SpvOpTypeSampledImage)) &&
           !id_is_constant(module, instruction_result(instruction)) &&
           !module_decoration(module, instruction_result(instruction), SpvDecorationBuiltIn);
}

static bool is_float_arithmetic(const Module *module, const Instruction *instruction) {
    Id type = instruction_type(instruction);
    return instruction->opcode >= SpvOpFNegate && instruction->opcode <= SpvOpDot &&
           (type_shape(module, type).scalar == SCALAR_FLOAT ||
            id_is(module, type, SpvOpTypeMatrix));
}

static bool selects_descriptor(const Module *module, const Instruction *instruction) {
    uint32_t storage = SpvStorageClassMax;
    Id type = instruction_type(instruction);
    type_is_pointer(module, type, &storage);
    return instruction->opcode != SpvOpVariable && instruction->opcode != SpvOpFunctionParameter &&
           (storage == SpvStorageClassUniformConstant || storage == SpvStorageClassUniform ||
            storage == SpvStorageClassStorageBuffer || storage == SpvStorageClassImage ||
            id_is(module, type, SpvOpTypeImage) || id_is(module, type, SpvOpTypeSampler) ||
            id_is(module, type, SpvOpTypeSampledImage));
}

static bool is_global_variable(const Module *module, const Instruction *instruction) {
    (void)module;
    return instruction->opcode == SpvOpVariable &&
           instruction_operand(instruction, 2) != SpvStorageClassFunction;
}

static const struct {
    uint32_t decoration;
    InstructionFilter suits;
} QUALIFIERS[] = {{SpvDecorationRelaxedPrecision, is_number},
                  {SpvDecorationRelaxedPrecision, is_number},
                  {SpvDecorationNoContraction, is_float_arithmetic},
                  {SpvDecorationNonUniform, selects_descriptor},
                  {SpvDecorationUserSemantic, is_global_variable}};

static void qualify(Builder *builder, Id target, uint32_t decoration) {
    if (decoration != SpvDecorationUserSemantic) {
        build_decoration(builder, target, WORDS(decoration));
        return;
    }
    Instruction *semantic =
        build_in_section(builder, SpvOpDecorateString, WORDS(target, decoration));
    instruction_append_text(builder->module, semantic, "TEXCOORD");
    if (module_minor_version(builder->module) < 4)
        build_extension(builder, "SPV_GOOGLE_hlsl_functionality1");
}

bool qualifiers_add(Builder *builder) {
    Module *module = builder->module;
    size_t row = random_below(builder->random, COUNT_OF(QUALIFIERS)), count = 0;
    uint32_t decoration = QUALIFIERS[row].decoration;
    unsigned percent = random_one_in(builder->random, 2) ? 100 : 50;
    if (builder_is_kernel(builder))
        return false;
    for (Instruction *each = section_end(module, SECTION_ANNOTATION); each && count < MARKS_MAX;
         each = each->next) {
        Id id = instruction_result(each);
        if (id && QUALIFIERS[row].suits(module, each) && random_percent(builder->random, percent) &&
            !module_decoration(module, id, decoration)) {
            qualify(builder, id, decoration);
            count++;
        }
    }
    return count > 0;
}
