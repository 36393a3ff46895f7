// Ids and types that do not belong where they are used.
#include "mutators/spirv/mutation.h"
#include "mutators/spirv/parts/code.h"
#include "mutators/spirv/parts/mismatches.h"

typedef struct {
    Instruction *user;
    Id *id;
} Use;

static bool uses_ids(const Module *module, const Instruction *instruction) {
    Operand first = operand_start(module, instruction);
    return opcode_section(instruction->opcode) != SECTION_NAME && operand_next_use(&first);
}

// What is made afterwards is defined before the user, so that it is wrong in one way only.
static bool pick_use(Builder *builder, Use *picked) {
    Instruction *user = builder_pick(builder, uses_ids);
    *picked = (Use){user, NULL};
    size_t count = 0;
    FOR_EACH_USE (use, builder->module, user)
        if (random_one_in(builder->random, ++count))
            picked->id = &user->operands[use.index];
    if (picked->id && !code_place_before(builder, user) && !enclosing_function(user) &&
        opcode_section(user->opcode) == SECTION_GLOBAL)
        builder->global_cursor = user;
    return picked->id != NULL;
}

static bool replace(const Use *use, Id id) {
    bool differs = *use->id != id;
    *use->id = id;
    return differs;
}

static bool use_other_class(Builder *builder) {
    Use use;
    return pick_use(builder, &use) && replace(&use, mismatched_id(builder));
}

static bool use_undefined(Builder *builder) {
    Use use;
    return pick_use(builder, &use) &&
           replace(&use, random_one_in(builder->random, 4) ? 0 : mismatched_undefined_id(builder));
}

static bool use_other_type(Builder *builder) {
    Use use;
    if (!pick_use(builder, &use))
        return false;
    if (id_is_type(builder->module, *use.id))
        return replace(&use, mismatched_type(builder, *use.id));
    Id type = mismatched_type(builder, value_type(builder->module, *use.id));
    return replace(&use, builder->cursor ? build_value(builder, type) : build_null(builder, type));
}

// Of the same type or opcode, but from anywhere: later, in another branch, in another function.
static bool use_out_of_reach(Builder *builder) {
    Use use;
    if (!pick_use(builder, &use))
        return false;
    const Instruction *old = module_definition(builder->module, *use.id);
    Id picked = *use.id;
    size_t count = 0;
    FOR_EACH_INSTRUCTION (other, builder->module) {
        bool is_alike = instruction_type(old)
                            ? instruction_type(other) == instruction_type(old) &&
                                  opcode_section(other->opcode) == SECTION_FUNCTION
                            : instruction_is(old, other->opcode);
        if (is_alike && other != old && random_one_in(builder->random, ++count))
            picked = instruction_result(other);
    }
    return replace(&use, picked);
}

static bool has_result(const Module *module, const Instruction *instruction) {
    (void)module;
    return instruction_result(instruction) != 0;
}

static bool is_type_with_parts(const Module *module, const Instruction *instruction) {
    return id_is_type(module, instruction_result(instruction)) && uses_ids(module, instruction);
}

// A definition uses itself, or something that uses it.
static bool close_cycle(Builder *builder) {
    const Module *module = builder->module;
    Instruction *outer =
        builder_pick(builder, random_one_in(builder->random, 2) ? is_type_with_parts : has_result);
    Instruction *inner = outer;
    Id *closing = NULL;
    for (unsigned depth = 1 + random_below(builder->random, 3); inner && depth > 0; depth--) {
        size_t count = 0;
        FOR_EACH_USE (use, module, inner)
            if (random_one_in(builder->random, ++count))
                closing = &inner->operands[use.index];
        inner = count && closing ? module_definition(module, *closing) : NULL;
    }
    return closing && replace(&(Use){outer, closing}, instruction_result(outer));
}

static bool define_twice(Builder *builder) {
    Instruction *first = builder_pick(builder, has_result);
    Instruction *second = builder_pick(builder, has_result);
    if (!first || first == second)
        return false;
    Id old_id = instruction_result(second);
    instruction_set(second, instruction_info(second)->has_type, instruction_result(first));
    module_replace_uses(builder->module, old_id, instruction_result(first));
    return true;
}

static bool is_sized_type(const Module *module, const Instruction *instruction) {
    (void)module;
    return instruction->count >= 2 && instruction->opcode >= SpvOpTypeInt &&
           instruction->opcode <= SpvOpTypeArray && instruction->opcode != SpvOpTypeSampledImage;
}

static bool resize_type(Builder *builder) {
    Instruction *type = builder_pick(builder, is_sized_type);
    if (!type)
        return false;
    size_t index = type->opcode <= SpvOpTypeFloat ? 1 : 2;
    index += random_below(builder->random, type->count > index ? type->count - index : 0);
    uint32_t word = mismatched_word(builder->random, instruction_operand(type, index));
    if (type->opcode == SpvOpTypeArray) {
        builder->global_cursor = type;
        Id length_type = build_int_type(builder, random_one_in(builder->random, 4) ? 64 : 32, true);
        word = build_constant(builder, length_type, (uint64_t)(int32_t)word);
    }
    instruction_set(type, index, word);
    return true;
}

static const SpirvMutation mutations[] = {
    BREAKING("id-class", 10, use_other_class,
             "use an id of another class: a type, label, string..."),
    BREAKING("id-type", 10, use_other_type, "use a value or type that differs in one respect"),
    BREAKING("id-undefined", 1, use_undefined, "use id 0 or an id that nothing defines"),
    BREAKING("id-unreachable", 3, use_out_of_reach, "use a like id, whether it dominates or not"),
    BREAKING("id-cycle", 2, close_cycle, "make a type or value depend on itself"),
    BREAKING("id-duplicate", 1, define_twice, "give two instructions one result id"),
    BREAKING("type-size", 2, resize_type, "give a type an odd width, size or length"),
};

const MutationGroup id_mutations = MUTATION_GROUP(mutations);
