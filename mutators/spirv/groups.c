// Every group of SPIR-V mutations.
#include "mutators/spirv/mutation.h"

extern const MutationGroup generator_mutations;

const MutationGroup *const mutation_groups[] = {
    &generator_mutations,
    NULL,
};
