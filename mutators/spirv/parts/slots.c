#include "mutators/spirv/parts/slots.h"

#include "base/text.h"
#include "mutators/spirv/indexing.h"
#include "mutators/spirv/parts/code.h"
#include "mutators/spirv/parts/operations.h"

static bool takes_any_values(const Module *module, const Instruction *instruction) {
    uint32_t opcode = instruction->opcode;
    if (opcode == SpvOpExtInst) {
        const ExtendedSet *set = module_extended_set(module, instruction_operand(instruction, 2));
        return set && (text_equal(set->import_name, "GLSL.std.450") ||
                       text_equal(set->import_name, "OpenCL.std"));
    }
    // Composite, conversion, arithmetic, relational, bit and derivative instructions.
    return (opcode >= SpvOpVectorExtractDynamic && opcode <= SpvOpTranspose) ||
           (opcode >= SpvOpConvertFToU && opcode <= SpvOpFwidthCoarse) || opcode == SpvOpStore ||
           opcode == SpvOpFunctionCall || opcode == SpvOpReturnValue || opcode == SpvOpPhi ||
           opcode == SpvOpBranchConditional || opcode == SpvOpSwitch;
}

static bool may_have_slots(const Module *module, const Instruction *instruction) {
    uint32_t opcode = instruction->opcode;
    return takes_any_values(module, instruction) ||
           (opcode >= SpvOpAccessChain && opcode <= SpvOpPtrAccessChain) ||
           (opcode >= SpvOpImageSampleImplicitLod && opcode <= SpvOpImageWrite) ||
           (opcode >= SpvOpAtomicStore && opcode <= SpvOpAtomicXor) ||
           (opcode >= SpvOpGroupNonUniformAll && opcode <= SpvOpGroupNonUniformQuadSwap);
}

static bool is_slot(const Module *module, const Operand *use, bool takes_any) {
    const Instruction *user = use->instruction;
    if (use->kind != KIND_IdRef ||
        !type_is_plain_data(module, value_type(module, user->operands[use->index])))
        return false;
    if (takes_any || text_equal(use->name, "Value") || text_equal(use->name, "Coordinate") ||
        text_equal(use->name, "Texel") || text_equal(use->name, "Element"))
        return true;
    FOR_EACH_INDEX (step, module, user)
        if (step.operand == use->index)
            return !id_is(module, step.composite, SpvOpTypeStruct);
    return false;
}

static Slot slot_at(const Module *module, Instruction *user, size_t index) {
    Id value = instruction_operand(user, index);
    return (Slot){user, index, value, value_type(module, value)};
}

static bool pick_slot(Builder *builder, Slot *slot) {
    enum { OPERANDS_SEARCHED = 32 };
    const Module *module = builder->module;
    Instruction *user = builder_pick(builder, may_have_slots);
    if (!user)
        return false;
    bool takes_any = takes_any_values(module, user);
    size_t count = 0;
    FOR_EACH_USE (use, module, user)
        if (use.index < OPERANDS_SEARCHED && is_slot(module, &use, takes_any) &&
            random_one_in(builder->random, ++count))
            *slot = slot_at(module, user, use.index);
    if (!slot->user)
        return false;
    if (user->opcode != SpvOpPhi)
        return code_place_before(builder, user);
    return code_place_at_end(builder,
                             module_definition(module, instruction_operand(user, slot->index + 1)));
}

Slot pick_or_build_slot(Builder *builder) {
    for (unsigned tries = 0; tries < 3; tries++) {
        Slot slot = {0};
        if (pick_slot(builder, &slot))
            return slot;
    }
    Instruction *operation = build_binary_operation(builder);
    code_keep_alive(builder, instruction_result(operation));
    builder->cursor = operation;
    return slot_at(builder->module, operation, 2 + random_below(builder->random, 2));
}
