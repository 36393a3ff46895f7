// Features of types.
#include "spirv/types.h"
#include "mutators/input_features/input_feature.h"
#include "mutators/input_features/spirv/sites.h"
#include "mutators/spirv/indexing.h"
#include "spirv/layout.h"
#include "spirv/operands.h"

#include <string.h>

enum { ORDINARY_WIDTH = 32, ORDINARY_LENGTH_MAX = 1 << 24 };

bool is_number_of_other_width(const Module *module, const Instruction *instruction) {
    (void)module;
    return (instruction->opcode == SpvOpTypeInt || instruction->opcode == SpvOpTypeFloat) &&
           instruction_operand(instruction, 1) != ORDINARY_WIDTH;
}

bool is_integer_of_odd_width(const Module *module, const Instruction *instruction) {
    (void)module;
    return instruction->opcode == SpvOpTypeInt &&
           !integer_width_is_ordinary(instruction_operand(instruction, 1));
}

static bool is_same_type(const Instruction *left, const Instruction *right) {
    return left->opcode == right->opcode && left->count == right->count && left->count > 1 &&
           !memcmp(left->operands + 1, right->operands + 1, (left->count - 1U) * sizeof(Id));
}

// A change of one type may have made it, or those made of it, equal to others. Only aggregates and
// pointers may be declared twice.
static void merge_equal_types(Module *module) {
    FOR_EACH_INSTRUCTION (type, module) {
        uint32_t opcode = type->opcode;
        if ((opcode < SpvOpTypeInt || opcode > SpvOpTypeSampledImage) &&
            opcode != SpvOpTypeFunction)
            continue;
        const Instruction *earlier = module->first;
        while (earlier != type && !is_same_type(earlier, type))
            earlier = earlier->next;
        if (earlier == type)
            continue;
        module_replace_uses(module, instruction_result(type), instruction_result(earlier));
        module_remove(module, type);
    }
}

void give_ordinary_width(Pruning *pruning, Instruction *type) {
    Module *module = pruning->module;
    FOR_EACH_INSTRUCTION (constant, module) {
        if ((constant->opcode != SpvOpConstant && constant->opcode != SpvOpSpecConstant) ||
            instruction_type(constant) != instruction_result(type) || constant->count < 3)
            continue;
        constant->count = 3;
        if (type->opcode == SpvOpTypeFloat) // its bits would be a very odd number
            constant->operands[2] = 0;
    }
    instruction_set(type, 1, ORDINARY_WIDTH);
    merge_equal_types(module);
}

bool is_vector_of_odd_length(const Module *module, const Instruction *instruction) {
    (void)module;
    return instruction->opcode == SpvOpTypeVector &&
           !lane_count_is_ordinary(instruction_operand(instruction, 2));
}

void give_four_lanes(Pruning *pruning, Instruction *type) {
    enum { LANES = 4 };
    Module *module = pruning->module;
    FOR_EACH_INSTRUCTION (value, module)
        if (instruction_type(value) == instruction_result(type) &&
            opcode_lists_members(value->opcode) && value->count > 2 + LANES)
            value->count = 2 + LANES;
    instruction_set(type, 2, LANES);
    merge_equal_types(module);
}

bool is_vector_of_pointers(const Module *module, const Instruction *instruction) {
    return instruction->opcode == SpvOpTypeVector &&
           type_is_pointer(module, instruction_operand(instruction, 1), NULL);
}

bool is_empty_struct(const Module *module, const Instruction *instruction) {
    (void)module;
    return instruction->opcode == SpvOpTypeStruct && instruction->count == 1;
}

void add_member(Pruning *pruning, Instruction *structure) {
    Module *module = pruning->module;
    Id type = instruction_result(structure), member = module_new_id(module);
    module_insert(module, structure,
                  instruction_create(module, SpvOpTypeFloat, WORDS(member, ORDINARY_WIDTH)));
    instruction_append(module, structure, member);
    if (type_is_block(module, type))
        module_insert(module, section_end(module, SECTION_ANNOTATION),
                      instruction_create(module, SpvOpMemberDecorate,
                                         WORDS(type, 0, SpvDecorationOffset, 0)));
    FOR_EACH_INSTRUCTION (value, module)
        if (instruction_type(value) == type && opcode_lists_members(value->opcode))
            instruction_append(module, value,
                               insert_value(module, structure, SpvOpConstant, member, WORDS(0)));
    merge_equal_types(module);
}

bool is_huge_array(const Module *module, const Instruction *instruction) {
    uint64_t length;
    return instruction->opcode == SpvOpTypeArray &&
           constant_integer(module, instruction_operand(instruction, 2), &length) &&
           length > ORDINARY_LENGTH_MAX;
}

bool is_untyped_pointer(const Module *module, const Instruction *instruction) {
    Id type = instruction_result(instruction);
    return type_is_pointer(module, type, NULL) && !type_pointee(module, type);
}
