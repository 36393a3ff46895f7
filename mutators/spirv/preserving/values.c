// Swaps a value for another of the same type, or deletes it.
#include "mutators/spirv/mutation.h"
#include "mutators/spirv/parts/code.h"
#include "mutators/spirv/parts/slots.h"
#include "mutators/spirv/reduction/steps.h"

enum { MEMBERS_MAX = 16 };

typedef Id (*ValueMaker)(Builder *builder, Id type);

static bool fill_slot(Builder *builder, ValueMaker make) {
    Slot slot = pick_or_build_slot(builder);
    Id value = make(builder, slot.type);
    instruction_set(slot.user, slot.index, value);
    return value != slot.value;
}

// A composite constant whose members are made by `make`; 0 if the type has none or too many.
static Id build_members(Builder *builder, uint32_t opcode, Id type, ValueMaker make) {
    uint32_t count = type_member_count(builder->module, type);
    if (count == 0 || count > MEMBERS_MAX)
        return 0;
    Id members[MEMBERS_MAX];
    uint32_t special = random_below(builder->random, count);
    for (uint32_t index = 0; index < count; index++) {
        Id member = type_member(builder->module, type, index);
        members[index] = (index == special ? make : build_random_constant)(builder, member);
    }
    return build_global(builder, opcode, type, (Words){members, count});
}

static Id whole_or_one_member(Builder *builder, Id type, ValueMaker make) {
    Id composite = random_one_in(builder->random, 3)
                       ? build_members(builder, SpvOpConstantComposite, type, make)
                       : 0;
    return composite ? composite : make(builder, type);
}

static Id make_null(Builder *builder, Id type) {
    return whole_or_one_member(builder, type, build_null);
}

static Id make_undefined(Builder *builder, Id type) {
    return whole_or_one_member(builder, type, build_undef);
}

static Id make_specializable(Builder *builder, Id type) {
    Shape shape = type_shape(builder->module, type);
    if (shape.lanes != 1) {
        Id composite = build_members(builder, SpvOpSpecConstantComposite, type, make_specializable);
        return composite ? composite : build_null(builder, type);
    }
    const Instruction *plain =
        module_definition(builder->module, build_random_constant(builder, type));
    uint32_t opcode = shape.scalar != SCALAR_BOOL                ? SpvOpSpecConstant
                      : instruction_is(plain, SpvOpConstantTrue) ? SpvOpSpecConstantTrue
                                                                 : SpvOpSpecConstantFalse;
    Id constant = build_new_global(builder, opcode, type, instruction_words(plain, 2));
    if (random_one_in(builder->random, 2))
        build_decoration(builder, constant, WORDS(SpvDecorationSpecId, constant));
    return constant;
}

static Id make_constant_expression(Builder *builder, Id type) {
    static const uint32_t on_integers[] = {SpvOpIAdd,
                                           SpvOpISub,
                                           SpvOpIMul,
                                           SpvOpSDiv,
                                           SpvOpSRem,
                                           SpvOpSMod,
                                           SpvOpBitwiseXor,
                                           SpvOpShiftLeftLogical,
                                           SpvOpShiftRightArithmetic};
    static const uint32_t on_bools[] = {SpvOpLogicalAnd, SpvOpLogicalOr, SpvOpLogicalEqual};
    Random *random = builder->random;
    Shape shape = type_shape(builder->module, type);
    Id left = (random_one_in(random, 2) ? make_specializable : make_null)(builder, type);
    Id right = build_random_constant(builder, type);
    if ((shape.scalar == SCALAR_INT || shape.scalar == SCALAR_BOOL) && !random_one_in(random, 4)) {
        uint32_t opcode = shape.scalar == SCALAR_INT ? RANDOM_ITEM(random, on_integers)
                                                     : RANDOM_ITEM(random, on_bools);
        return build_global(builder, SpvOpSpecConstantOp, type, WORDS(opcode, left, right));
    }
    Id member = type_member(builder->module, type, 0);
    if (member && random_one_in(random, 2))
        return build_global(
            builder, SpvOpSpecConstantOp, type,
            WORDS(SpvOpCompositeInsert, build_random_constant(builder, member), left, 0));
    Id pair = build_array_type(builder, type, 2);
    Id both = build_global(builder, SpvOpSpecConstantComposite, pair, WORDS(left, right));
    return build_global(builder, SpvOpSpecConstantOp, type,
                        WORDS(SpvOpCompositeExtract, both, random_below(random, 2)));
}

static bool use_null(Builder *builder) {
    return fill_slot(builder, make_null);
}

static bool use_undefined(Builder *builder) {
    return fill_slot(builder, make_undefined);
}

static bool use_specializable(Builder *builder) {
    return fill_slot(builder, make_specializable);
}

static bool use_constant_expression(Builder *builder) {
    return fill_slot(builder, make_constant_expression);
}

static bool use_boundary(Builder *builder) {
    return fill_slot(builder, build_random_constant);
}

static bool use_other_value(Builder *builder) {
    return fill_slot(builder, build_value);
}

// Gives constant folding something to do.
static bool use_only_constants(Builder *builder) {
    Slot slot = pick_or_build_slot(builder);
    instruction_set(slot.user, slot.index, build_random_constant(builder, slot.type));
    if (slot.user->opcode < SpvOpConvertFToU || slot.user->opcode > SpvOpBitCount)
        return instruction_operand(slot.user, slot.index) != slot.value;
    for (size_t index = 2; index < slot.user->count && index < MEMBERS_MAX; index++) {
        Id type = value_type(builder->module, slot.user->operands[index]);
        if (type_is_plain_data(builder->module, type))
            slot.user->operands[index] = build_random_constant(builder, type);
    }
    return true;
}

static bool is_deletable(const Module *module, const Instruction *instruction) {
    uint32_t opcode = instruction->opcode;
    if (opcode == SpvOpStore || opcode == SpvOpCopyMemory || opcode == SpvOpFunctionCall)
        return true;
    return opcode_section(opcode) == SECTION_FUNCTION && opcode != SpvOpFunction &&
           opcode != SpvOpFunctionParameter && instruction_type(instruction) &&
           !id_is(module, instruction_type(instruction), SpvOpTypeVoid);
}

// The users of plain data get another value. Those of anything else go too.
static bool delete_instruction(Builder *builder) {
    Instruction *deleted = builder_pick(builder, is_deletable);
    if (!deleted)
        return false;
    Id type = instruction_type(deleted);
    Id substitute = 0;
    if (type_is_plain_data(builder->module, type))
        substitute = code_place_before(builder, deleted) ? build_value(builder, type)
                                                         : build_null(builder, type);
    Pruning pruning = pruning_start(builder->module);
    pruning_replace(&pruning, deleted, substitute);
    pruning_finish(&pruning, PRUNE_WITH_USERS);
    return true;
}

static bool delete_unused(Builder *builder) {
    size_t count = builder->module->instruction_count;
    prune_unused_globals(builder->module);
    return builder->module->instruction_count < count;
}

static const SpirvMutation mutations[] = {
    PRESERVING("constant-null", 4, use_null, "make an operand, or a member of it, a null constant"),
    PRESERVING("constant-undef", 3, use_undefined, "make an operand, or a member of it, undefined"),
    PRESERVING("constant-spec", 2, use_specializable, "make an operand a specialization constant"),
    PRESERVING("constant-expression", 3, use_constant_expression,
               "make an operand an OpSpecConstantOp"),
    PRESERVING("constant-boundary", 4, use_boundary, "make an operand a small or boundary value"),
    PRESERVING("constant-operands", 4, use_only_constants,
               "make all operands of an operation constants"),
    PRESERVING("value-other", 3, use_other_value, "use another value of the same type"),
    PRESERVING("delete-instruction", 4, delete_instruction,
               "delete an instruction, and repair or delete its users"),
    PRESERVING("delete-unused", 1, delete_unused, "delete the declarations that nothing needs"),
};

const MutationGroup value_mutations = MUTATION_GROUP(mutations);
