#include "mutators/spirv/parts/wild.h"

#include "base/memory.h"

uint32_t wild_word(Random *random, uint32_t word) {
    uint32_t noise = (uint32_t)random_next(random);
    const uint32_t choices[] = {
        noise,
        noise & 0xffff,
        word ^ (noise & 0xffU << 8 * random_below(random, 4)),
        word ^ 1U << (8 + random_below(random, 24)),
        word + 1 + random_below(random, 64),
        INT32_MAX,
        word | 0x80000000U,
        0x80000000U,
        ~word,
        UINT32_MAX - random_below(random, 2),
    };
    uint32_t choice = RANDOM_ITEM(random, choices);
    return choice != word ? choice : ~word;
}

static bool is_integer_constant(const Builder *builder, const Operand *operand, Id id) {
    uint64_t number;
    return operand_is_id(operand) && operand->kind != KIND_IdResult &&
           constant_integer(builder->module, id, &number);
}

// Many enumerants, such as scopes and those of debug information, are given as constants, which no
// parser checks. So the use of a constant counts as a kind of its own.
static uint64_t rank_of_kind(const Builder *builder, const Operand *operand, uint64_t salt) {
    bool is_constant =
        is_integer_constant(builder, operand, operand->instruction->operands[operand->index]);
    Random mixer = {salt + (uint64_t)operand->kind * 2 + is_constant};
    return random_next(&mixer);
}

bool make_operand_wild(Builder *builder, Instruction *first, const Instruction *end) {
    Random *random = builder->random;
    uint64_t salt = random_next(random), best_rank = 0;
    Instruction *owner = NULL;
    Operand chosen = {0};
    size_t peers = 0;
    for (Instruction *instruction = first; instruction != end; instruction = instruction->next) {
        FOR_EACH_OPERAND (operand, builder->module, instruction) {
            uint64_t rank = rank_of_kind(builder, &operand, salt);
            if (rank > best_rank) {
                best_rank = rank;
                peers = 0;
            }
            if (rank == best_rank && random_one_in(random, ++peers)) {
                owner = instruction;
                chosen = operand;
            }
        }
    }
    if (!owner)
        return false;
    size_t index = chosen.index + random_below(random, chosen.words);
    uint32_t old = owner->operands[index];
    if (!is_integer_constant(builder, &chosen, old)) {
        owner->operands[index] = wild_word(random, old);
        return true;
    }
    Instruction *constant = module_definition(builder->module, old);
    int32_t number = (int32_t)wild_word(random, instruction_operand(constant, 2));
    builder->global_cursor = constant;
    instruction_set(owner, index,
                    build_constant(builder, instruction_type(constant), (uint64_t)(int64_t)number));
    builder->global_cursor = NULL;
    return true;
}
