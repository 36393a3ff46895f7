// Binary operations with mismatched types.
#include "base/text.h"
#include "mutators/spirv/mutation.h"
#include "mutators/spirv/parts/code.h"
#include "mutators/spirv/parts/mismatches.h"
#include "mutators/spirv/parts/operations.h"

enum { LEFT = 2, RIGHT = 3 };

static bool is_binary_opcode(const GrammarEntry *info) {
    if (!info || info->operand_count < 4 || !info->has_type ||
        info->operands[RIGHT].kind != KIND_IdRef ||
        (info->operand_count > 4 && info->operands[4].quantity == QUANTITY_ONE))
        return false;
    return text_equal(info->family, "Arithmetic") || text_equal(info->family, "Bit") ||
           text_equal(info->family, "Relational_and_Logical");
}

static bool is_binary(const Module *module, const Instruction *instruction) {
    (void)module;
    return instruction->count > RIGHT && is_binary_opcode(instruction_info(instruction));
}

// Leaves the cursor before it.
static Instruction *pick_or_build_binary(Builder *builder) {
    Instruction *operation = builder_pick(builder, is_binary);
    if (!operation || random_one_in(builder->random, 4) || !code_place_before(builder, operation))
        operation = build_binary_operation(builder);
    builder->cursor = operation;
    return operation;
}

static Id operand_type(const Builder *builder, const Instruction *operation, size_t index) {
    return value_type(builder->module, operation->operands[index]);
}

static bool mismatch_one_operand(Builder *builder) {
    Instruction *operation = pick_or_build_binary(builder);
    size_t side = random_one_in(builder->random, 2) ? LEFT : RIGHT;
    operation->operands[side] = mismatched_value(builder, operand_type(builder, operation, side));
    return true;
}

static Id retype_operands(Builder *builder, Instruction *operation) {
    Id type = mismatched_type(builder, operand_type(builder, operation, LEFT));
    operation->operands[LEFT] = build_value(builder, type);
    operation->operands[RIGHT] = build_value(builder, type);
    return type;
}

static bool mismatch_both_operands(Builder *builder) {
    retype_operands(builder, pick_or_build_binary(builder));
    return true;
}

// The users keep the original, so that the mismatch is the module's only fault.
static Instruction *insert_copy(Builder *builder) {
    Instruction *operation = pick_or_build_binary(builder);
    Instruction *copy = build_code(builder, operation->opcode, instruction_type(operation),
                                   instruction_words(operation, LEFT));
    builder->cursor = copy;
    return copy;
}

static bool mismatch_result(Builder *builder) {
    Instruction *operation =
        random_one_in(builder->random, 2) ? insert_copy(builder) : pick_or_build_binary(builder);
    operation->operands[0] = mismatched_type(builder, instruction_type(operation));
    return true;
}

static bool mismatch_all_types(Builder *builder) {
    Instruction *operation = insert_copy(builder);
    operation->operands[0] = retype_operands(builder, operation);
    return true;
}

static bool mismatch_opcode(Builder *builder) {
    Instruction *operation = pick_or_build_binary(builder);
    const GrammarEntry *picked = NULL;
    size_t count = 0;
    for (size_t index = 0; index < grammar_opcodes.count; index++) {
        const GrammarEntry *info = &grammar_opcodes.entries[index];
        if (info->value != operation->opcode && is_binary_opcode(info) &&
            random_one_in(builder->random, ++count))
            picked = info;
    }
    if (!picked)
        return false;
    operation->opcode = (uint16_t)picked->value;
    build_support(builder, picked);
    return true;
}

static const SpirvMutation mutations[] = {
    BREAKING("binary-operand", 6, mismatch_one_operand, "give one operand another type"),
    BREAKING("binary-operands", 4, mismatch_both_operands, "give both operands another type"),
    BREAKING("binary-result", 4, mismatch_result, "give a binary operation another result type"),
    BREAKING("binary-types", 4, mismatch_all_types,
             "give operands and result one new type, and keep the opcode"),
    BREAKING("binary-opcode", 4, mismatch_opcode, "use another binary opcode on the same types"),
};

const MutationGroup binary_mutations = MUTATION_GROUP(mutations);
