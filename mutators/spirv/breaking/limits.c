// Constructs at, and one past, the specification's universal limits (section 2.17).
#include "mutators/spirv/mutation.h"
#include "mutators/spirv/parts/branches.h"

enum {
    STRUCT_MEMBERS_LIMIT = 16383,
    STRUCT_DEPTH_LIMIT = 255,
    PARAMETERS_LIMIT = 255,
    INDEXES_LIMIT = 255,
    CASES_LIMIT = 16383,
    NESTING_LIMIT = 1023,
    // Such mutants are slow to run, so they are not made of one another.
    INSTRUCTIONS_MAX = 250,
};

static Words repeated(Builder *builder, uint32_t word, size_t count) {
    uint32_t *words = ARENA_ARRAY(&builder->module->arena, uint32_t, count);
    for (size_t index = 0; index < count; index++)
        words[index] = word;
    return (Words){words, count};
}

static void add_members(Builder *builder, size_t count) {
    build_new_global(builder, SpvOpTypeStruct, 0,
                     repeated(builder, build_bool_type(builder), count));
}

static Id nest_structs(Builder *builder, size_t depth) {
    Id type = build_float_type(builder, 32);
    while (depth-- > 0)
        type = build_new_global(builder, SpvOpTypeStruct, 0, WORDS(type));
    return type;
}

static void add_depth(Builder *builder, size_t depth) {
    nest_structs(builder, depth);
}

static void add_parameters(Builder *builder, size_t count) {
    Words types = repeated(builder, build_float_type(builder, 32), count);
    build_function(builder, build_void_type(builder), types);
}

static void add_indexes(Builder *builder, size_t count) {
    Id type = nest_structs(builder, STRUCT_DEPTH_LIMIT);
    Id scalar = build_float_type(builder, 32);
    bool is_chain = random_one_in(builder->random, 2);
    Instruction *selection =
        is_chain
            ? build_code(builder, SpvOpAccessChain,
                         build_pointer_type(builder, SpvStorageClassFunction, scalar),
                         WORDS(build_variable(builder, SpvStorageClassFunction, type)))
            : build_code(builder, SpvOpCompositeExtract, scalar, WORDS(build_null(builder, type)));
    instruction_splice(builder->module, selection, selection->count, 0,
                       repeated(builder, is_chain ? build_uint(builder, 0) : 0, count));
}

static void add_cases(Builder *builder, size_t count) {
    Id selector = build_uint(builder, 0);
    Id merge = module_new_id(builder->module);
    hand_over_successors(builder, merge);
    build_code(builder, SpvOpSelectionMerge, 0, WORDS(merge, 0));
    Instruction *branch =
        build_code(builder, SpvOpSwitch, 0, repeated(builder, merge, 2 + 2 * count));
    branch->operands[0] = selector;
    for (uint32_t value = 1; value <= count; value++)
        branch->operands[2 * value] = value;
    build_label(builder, merge);
}

static void add_nesting(Builder *builder, size_t depth) {
    Id condition = build_undef(builder, build_bool_type(builder));
    for (size_t level = 0; level < depth; level++) {
        Id inner = module_new_id(builder->module);
        Id merge = module_new_id(builder->module);
        if (level == 0)
            hand_over_successors(builder, merge);
        build_code(builder, SpvOpSelectionMerge, 0, WORDS(merge, 0));
        build_code(builder, SpvOpBranchConditional, 0, WORDS(condition, inner, merge));
        build_label(builder, inner);
        Instruction *leave = build_code(builder, SpvOpBranch, 0, WORDS(merge));
        build_label(builder, merge);
        builder->cursor = leave;
    }
}

static bool reach_limit(Builder *builder) {
    static const struct {
        void (*add)(Builder *builder, size_t count);
        size_t limit;
        unsigned rarity; // the largest take a tool far longer than an ordinary input
    } limits[] = {
        {add_members, STRUCT_MEMBERS_LIMIT, 4},
        {add_depth, STRUCT_DEPTH_LIMIT, 1},
        {add_parameters, PARAMETERS_LIMIT, 1},
        {add_indexes, INDEXES_LIMIT, 1},
        {add_cases, CASES_LIMIT, 8},
        {add_nesting, NESTING_LIMIT, 64},
    };
    size_t choice = random_below(builder->random, COUNT_OF(limits));
    if (builder->module->instruction_count > INSTRUCTIONS_MAX ||
        !random_one_in(builder->random, limits[choice].rarity))
        return false;
    build_cursor(builder);
    if (!cursor_can_split(builder))
        return false;
    limits[choice].add(builder, limits[choice].limit + !random_one_in(builder->random, 4));
    return true;
}

static const SpirvMutation mutations[] = {
    BREAKING("limit", 1, reach_limit,
             "reach or pass a limit on members, nesting, parameters, indexes or cases"),
};

const MutationGroup limit_mutations = MUTATION_GROUP(mutations);
