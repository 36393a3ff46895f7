#include "oracles/wrong_code/intended_change.h"

#include "spirv/types.h"

typedef bool InstructionTest(const Instruction *instruction);

static const Instruction *find(const Instruction *instruction, InstructionTest *is_wanted) {
    while (instruction && !is_wanted(instruction))
        instruction = instruction->next;
    return instruction;
}

// The rest is not looked at, since a mere save already renumbers some debug instructions.
static bool differ_in(const Module *before, const Module *after, InstructionTest *may_change) {
    const Instruction *old = find(before->first, may_change), *new = find(after->first, may_change);
    while (old && instructions_equal(old, new)) {
        old = find(old->next, may_change);
        new = find(new->next, may_change);
    }
    return old || new;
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

static bool defaults_differ(const Module *before, const Module *after) {
    return differ_in(before, after, is_spec_default);
}

static bool bindings_differ(const Module *before, const Module *after) {
    return differ_in(before, after, is_binding);
}

static bool offsets_differ(const Module *before, const Module *after) {
    return differ_in(before, after, is_offset);
}

static bool precision_differs(const Module *before, const Module *after) {
    return differ_in(before, after, is_precision);
}

static bool has_resource_replaced(const Module *before, const Module *after) {
    FOR_EACH_INSTRUCTION (each, before) {
        Id resource = instruction_operand(each, 0);
        if (is_binding(each) && value_type(before, resource) != value_type(after, resource))
            return true;
    }
    return false;
}

const IntendedChange CHANGES_SPEC_DEFAULTS = {"sets specialization constants", defaults_differ};
const IntendedChange CHANGES_BINDINGS = {"renumbers resources", bindings_differ};
const IntendedChange CHANGES_OFFSETS = {"moves members", offsets_differ};
const IntendedChange LOWERS_PRECISION = {"lowers precision", precision_differs};
const IntendedChange RESHAPES_RESOURCES = {"reshapes resources", has_resource_replaced};
const IntendedChange INSTRUMENTS = {"instruments the code", NULL};
const IntendedChange SPECIALIZES = {"specializes the module", NULL};
