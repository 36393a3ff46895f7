// The mutations that draw on the whole grammar.
#include "mutators/spirv/mutation.h"

static bool insert_copy(Builder *builder) {
    Id type = build_random_type(builder, 2);
    build_code(builder, SpvOpCopyObject, type, WORDS(build_value(builder, type)));
    return true;
}

static const SpirvMutation mutations[] = {
    {{"insert-typed", "Insert a well-typed instruction", 10, true, false}, insert_copy},
};

const MutationGroup generator_mutations = MUTATION_GROUP(mutations);
