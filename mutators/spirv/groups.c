// Every group of SPIR-V mutations.
#include "mutators/spirv/mutation.h"

extern const MutationGroup generator_mutations;
extern const MutationGroup binary_mutations;
extern const MutationGroup callee_mutations;
extern const MutationGroup chain_mutations;
extern const MutationGroup id_mutations;
extern const MutationGroup annotation_mutations;
extern const MutationGroup branch_mutations;
extern const MutationGroup encoding_mutations;
extern const MutationGroup limit_mutations;
extern const MutationGroup retype_mutations;
extern const MutationGroup value_mutations;
extern const MutationGroup data_flow_mutations;
extern const MutationGroup pointer_mutations;
extern const MutationGroup call_mutations;
extern const MutationGroup flow_mutations;
extern const MutationGroup interface_mutations;
extern const MutationGroup splice_mutations;
extern const MutationGroup program_mutations;

const MutationGroup *const mutation_groups[] = {
    &generator_mutations,
    &binary_mutations,
    &callee_mutations,
    &chain_mutations,
    &id_mutations,
    &annotation_mutations,
    &branch_mutations,
    &encoding_mutations,
    &limit_mutations,
    &retype_mutations,
    &value_mutations,
    &data_flow_mutations,
    &pointer_mutations,
    &call_mutations,
    &flow_mutations,
    &interface_mutations,
    &splice_mutations,
    &program_mutations,
    NULL,
};
