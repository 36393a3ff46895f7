// Odd access chains, of every form in the grammar.
#include "mutators/spirv/mutation.h"
#include "mutators/spirv/parts/chains.h"
#include "mutators/spirv/parts/code.h"
#include "mutators/spirv/parts/mismatches.h"
#include "spirv/pointers.h"

typedef struct {
    Instruction *instruction;
    ChainLayout layout;
} Chain;

static bool is_chain(const Module *module, const Instruction *instruction) {
    (void)module;
    ChainLayout layout;
    return chain_layout(instruction->opcode, &layout) && instruction->count > layout.base;
}

static bool has_element(const ChainLayout *layout) {
    return layout->element != 0;
}

static bool is_raw(const ChainLayout *layout) {
    return layout->stride != 0;
}

static bool is_untyped(const ChainLayout *layout) {
    return layout->base_type != 0;
}

static bool has_indexes(const ChainLayout *layout) {
    return layout->first_index != 0;
}

// Leaves the cursor before it.
static bool pick_or_build_chain(Builder *builder, ChainFilter filter, Chain *chain) {
    Instruction *found = builder_pick(builder, is_chain);
    if (found && (!chain_layout(found->opcode, &chain->layout) ||
                  (filter && !filter(&chain->layout)) || random_one_in(builder->random, 4)))
        found = NULL;
    if (!found)
        found = build_chain(builder, chain_random_opcode(builder->random, filter));
    chain->instruction = found;
    return found && chain_layout(found->opcode, &chain->layout) &&
           code_place_before(builder, found);
}

// `limit` is the first value that is out of range, if one is known.
static Id odd_integer(Builder *builder, Id original, uint32_t limit) {
    Random *random = builder->random;
    Id word = build_int_type(builder, 32, false);
    Id type = value_type(builder->module, original);
    if (!id_is(builder->module, type, SpvOpTypeInt))
        type = word;
    switch (random_below(random, 8)) {
    case 0:
        return build_constant(builder, type, limit);
    case 1:
        return build_constant(builder, type, mismatched_word(random, limit));
    case 2: // negative
        type = build_int_type(builder, random_one_in(random, 4) ? 64 : 32, true);
        return build_constant(builder, type, UINT64_MAX << random_below(random, 32));
    case 3: // not a constant
        if (random_one_in(random, 2))
            return build_operation(builder, SpvOpCopyObject, word, WORDS(build_uint(builder, 0)));
        return random_one_in(random, 2)
                   ? build_undef(builder, word)
                   : build_new_global(builder, SpvOpSpecConstant, word, WORDS(0));
    case 4: // of another width
        type = build_int_type(builder,
                              random_one_in(random, 2) ? 64 : 8U << random_below(random, 2), false);
        return build_constant(builder, type, (uint64_t)random_below(random, 2) << 32);
    case 5:
        return mismatched_value(builder, type);
    case 6:
        return mismatched_id(builder);
    default:
        return mismatched_typeless_id(builder);
    }
}

static bool make_odd(Builder *builder, const Chain *chain, size_t index, uint32_t limit) {
    Id original = instruction_operand(chain->instruction, index);
    instruction_set(chain->instruction, index, odd_integer(builder, original, limit));
    return index < chain->instruction->count;
}

static bool change_base(Builder *builder) {
    Chain chain;
    if (!pick_or_build_chain(builder, NULL, &chain))
        return false;
    Id *base = &chain.instruction->operands[chain.layout.base];
    Id type = value_type(builder->module, *base);
    switch (random_below(builder->random, 5)) {
    case 0:
        *base = mismatched_id(builder);
        break;
    case 1:
        *base = mismatched_value(builder, type);
        break;
    case 2:
        *base = random_one_in(builder->random, 2) ? build_null(builder, type)
                                                  : build_undef(builder, type);
        break;
    case 3:
        *base = build_variable(builder, SpvStorageClassFunction, build_random_type(builder, 2));
        break;
    default:
        *base =
            build_operation(builder, SpvOpLoad, type_pointee(builder->module, type), WORDS(*base));
    }
    return true;
}

static bool change_base_type(Builder *builder) {
    Chain chain;
    if (!pick_or_build_chain(builder, is_untyped, &chain))
        return false;
    Id *type = &chain.instruction->operands[chain.layout.base_type];
    *type = random_one_in(builder->random, 3) ? mismatched_id(builder)
                                              : mismatched_type(builder, *type);
    return true;
}

static bool change_element(Builder *builder) {
    Chain chain;
    return pick_or_build_chain(builder, has_element, &chain) &&
           make_odd(builder, &chain, chain.layout.element, INT32_MAX);
}

static bool change_stride(Builder *builder) {
    Chain chain;
    return pick_or_build_chain(builder, is_raw, &chain) &&
           make_odd(builder, &chain, chain.layout.stride, 0);
}

static bool change_offset(Builder *builder) {
    Chain chain;
    if (!pick_or_build_chain(builder, is_raw, &chain))
        return false;
    uint64_t stride = 0;
    constant_integer(builder->module, instruction_operand(chain.instruction, chain.layout.stride),
                     &stride);
    return make_odd(builder, &chain, chain.layout.stride + 2, (uint32_t)stride);
}

static bool change_index(Builder *builder) {
    Chain chain;
    if (!pick_or_build_chain(builder, NULL, &chain))
        return false;
    if (is_raw(&chain.layout))
        return make_odd(builder, &chain, chain.layout.stride + 1, INT32_MAX);
    IndexStep picked = {0};
    size_t count = 0;
    FOR_EACH_INDEX (step, builder->module, chain.instruction)
        if (random_one_in(builder->random, ++count))
            picked = step;
    return count > 0 && make_odd(builder, &chain, picked.operand,
                                 type_member_count(builder->module, picked.composite));
}

static bool change_index_count(Builder *builder) {
    Chain chain;
    if (!pick_or_build_chain(builder, has_indexes, &chain))
        return false;
    if (chain.instruction->count > chain.layout.base + 1 && random_one_in(builder->random, 2)) {
        chain.instruction->count--;
        return true;
    }
    Id zero = build_uint(builder, 0);
    for (unsigned left = 1 + random_below(builder->random, 3); left > 0; left--)
        instruction_append(builder->module, chain.instruction, zero);
    return true;
}

static bool change_result_type(Builder *builder) {
    Chain chain;
    if (!pick_or_build_chain(builder, NULL, &chain))
        return false;
    Id *type = &chain.instruction->operands[0];
    uint32_t storage = SpvStorageClassFunction;
    type_is_pointer(builder->module, *type, &storage);
    Id pointee = type_pointee(builder->module, *type);
    Id untyped = pointee && random_one_in(builder->random, 5)
                     ? build_untyped_pointer_type(builder, storage)
                     : 0;
    Id other = mismatched_type(builder, pointee);
    if (untyped)
        *type = untyped;
    else if (random_one_in(builder->random, 4))
        *type = pointee ? pointee : other;
    else
        *type = build_pointer_type(builder, storage, other);
    return true;
}

static bool change_storage_class(Builder *builder) {
    Chain chain;
    if (!pick_or_build_chain(builder, NULL, &chain))
        return false;
    Id *type = &chain.instruction->operands[0];
    uint32_t old_storage = 0;
    type_is_pointer(builder->module, *type, &old_storage);
    uint32_t storage = random_below(builder->random, SpvStorageClassStorageBuffer);
    storage += storage >= old_storage;
    Id pointee = type_pointee(builder->module, *type);
    *type = pointee ? build_pointer_type(builder, storage, pointee)
                    : build_untyped_pointer_type(builder, storage);
    return true;
}

// Whether a mask is allowed depends on the stride and the storage class, so those vary too.
static bool change_mask(Builder *builder) {
    Chain chain;
    if (!pick_or_build_chain(builder, is_raw, &chain))
        return false;
    static const uint32_t storages[] = {SpvStorageClassUniform, SpvStorageClassPrivate,
                                        SpvStorageClassPhysicalStorageBuffer};
    if (random_one_in(builder->random, 3)) {
        Id base = build_pointer(builder, RANDOM_ITEM(builder->random, storages),
                                build_int_type(builder, 32, false));
        chain.instruction = build_chain_from(builder, chain.instruction->opcode, base);
        if (!chain.instruction)
            return false;
    }
    if (random_one_in(builder->random, 3))
        instruction_set(chain.instruction, chain.layout.stride, build_uint(builder, 0));
    instruction_splice(builder->module, chain.instruction, chain.layout.stride + 3, SIZE_MAX,
                       WORDS(1 + random_below(builder->random, 4)));
    return true;
}

static bool change_opcode(Builder *builder) {
    Chain chain;
    if (!pick_or_build_chain(builder, NULL, &chain))
        return false;
    uint32_t opcode = chain_random_opcode(builder->random, NULL);
    if (opcode == chain.instruction->opcode)
        return false;
    chain.instruction->opcode = (uint16_t)opcode;
    build_support(builder, grammar_opcode(opcode));
    return true;
}

static const SpirvMutation mutations[] = {
    BREAKING("chain-base", 3, change_base, "index from a null, a non-pointer or another pointer"),
    BREAKING("chain-base-type", 1, change_base_type, "give an untyped chain a wrong base type"),
    BREAKING("chain-element", 2, change_element, "give a pointer chain an odd element"),
    BREAKING("chain-stride", 1, change_stride, "give a raw chain an odd stride"),
    BREAKING("chain-index", 5, change_index,
             "use an index that is out of range, negative, not constant, mistyped or typeless"),
    BREAKING("chain-offset", 1, change_offset, "give a raw chain an odd offset"),
    BREAKING("chain-length", 2, change_index_count, "use too many or too few indexes"),
    BREAKING("chain-result", 2, change_result_type, "give a chain a wrong result type"),
    BREAKING("chain-storage", 1, change_storage_class, "give a chain a wrong storage class"),
    BREAKING("chain-mask", 1, change_mask, "set the operand mask of a raw chain"),
    BREAKING("chain-opcode", 1, change_opcode, "use another chain opcode with the same operands"),
};

const MutationGroup chain_mutations = MUTATION_GROUP(mutations);
