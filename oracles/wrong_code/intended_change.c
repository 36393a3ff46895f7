#include "oracles/wrong_code/intended_change.h"

#include "spirv/types.h"

typedef bool InstructionTest(const Instruction *instruction);

static const Instruction *skip(const Instruction *instruction, InstructionTest *is_skipped) {
    while (instruction && is_skipped(instruction))
        instruction = instruction->next;
    return instruction;
}

static bool are_equal_but_for(const Module *before, const Module *after,
                              InstructionTest *may_change) {
    const Instruction *old = skip(before->first, may_change), *new = skip(after->first, may_change);
    while (old && instructions_equal(old, new)) {
        old = skip(old->next, may_change);
        new = skip(new->next, may_change);
    }
    return !old && !new;
}

static bool decorates_with(const Instruction *instruction, uint32_t decoration) {
    bool is_member = instruction->opcode == SpvOpMemberDecorate;
    return (is_member || instruction->opcode == SpvOpDecorate) &&
           instruction_operand(instruction, 1 + is_member) == decoration;
}

static bool is_spec_default(const Instruction *instruction) {
    return instruction->opcode >= SpvOpSpecConstantTrue && instruction->opcode <= SpvOpSpecConstant;
}

static bool is_binding(const Instruction *instruction) {
    return decorates_with(instruction, SpvDecorationBinding) ||
           decorates_with(instruction, SpvDecorationDescriptorSet);
}

static bool is_offset(const Instruction *instruction) {
    return decorates_with(instruction, SpvDecorationOffset);
}

static bool is_precision(const Instruction *instruction) {
    return decorates_with(instruction, SpvDecorationRelaxedPrecision);
}

static bool only_defaults_differ(const Module *before, const Module *after) {
    return are_equal_but_for(before, after, is_spec_default);
}

static bool only_bindings_differ(const Module *before, const Module *after) {
    return are_equal_but_for(before, after, is_binding);
}

static bool only_offsets_differ(const Module *before, const Module *after) {
    return are_equal_but_for(before, after, is_offset);
}

static bool only_precision_differs(const Module *before, const Module *after) {
    return are_equal_but_for(before, after, is_precision);
}

static bool has_resource_replaced(const Module *before, const Module *after) {
    FOR_EACH_INSTRUCTION (each, before) {
        Id resource = instruction_operand(each, 0);
        if (is_binding(each) && value_type(before, resource) != value_type(after, resource))
            return true;
    }
    return false;
}

const IntendedChange CHANGES_SPEC_DEFAULTS = {"sets specialization constants",
                                              only_defaults_differ};
const IntendedChange CHANGES_BINDINGS = {"renumbers resources", only_bindings_differ};
const IntendedChange CHANGES_OFFSETS = {"moves members", only_offsets_differ};
const IntendedChange LOWERS_PRECISION = {"lowers precision", only_precision_differs};
const IntendedChange RESHAPES_RESOURCES = {"reshapes resources", has_resource_replaced};
const IntendedChange INSTRUMENTS = {"instruments the code", NULL};
const IntendedChange SPECIALIZES = {"specializes the module", NULL};
