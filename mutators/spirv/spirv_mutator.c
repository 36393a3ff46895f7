#include "mutators/spirv/spirv_mutator.h"

#include "base/text.h"
#include "mutators/spirv/mutation.h"

#include <stdlib.h>

typedef struct {
    Mutator base;
    MutationMix mix;
    Mutation *descriptions;
    const SpirvMutation **mutations;
    Module module;
    Module donor;
} SpirvMutator;

static bool mutate(Mutator *base, const MutationRequest *request, Random *random, Mutant *mutant) {
    SpirvMutator *self = (SpirvMutator *)base;
    const SpirvMutation *mutation = self->mutations[request->mutation];
    TEXT_COPY(mutant->environment, request->environment ? request->environment : "");
    Builder builder = {.module = &self->module,
                       .random = random,
                       .mix = &self->mix,
                       .environment = mutant->environment,
                       .complaint = ""};
    if (mutation->about.needs_donor) {
        module_parse(&self->donor, request->donor);
        if (!self->donor.first)
            return false;
        builder.donor = &self->donor;
    }
    module_parse(&self->module, request->input);
    if (!self->module.has_header)
        module_clear(&self->module, 0);
    if (!mutation->apply(&builder))
        return false;
    module_write(&self->module, &mutant->bytes);
    return mutant->bytes.size <= request->max_size;
}

static void destroy(Mutator *base) {
    SpirvMutator *self = (SpirvMutator *)base;
    module_free(&self->module);
    module_free(&self->donor);
    free(self->descriptions);
    free(self->mutations);
    free(self);
}

Mutator *spirv_mutator_create(const MutationMix *mix) {
    size_t count = 0;
    for (const MutationGroup *const *group = mutation_groups; *group; group++)
        count += (*group)->count;
    SpirvMutator *self = memory_zeroed(1, sizeof *self);
    self->mix = *mix;
    self->descriptions = memory_zeroed(count, sizeof *self->descriptions);
    self->mutations = memory_zeroed(count, sizeof *self->mutations);
    self->base = (Mutator){.mutations = self->descriptions, .mutate = mutate, .destroy = destroy};
    for (const MutationGroup *const *group = mutation_groups; *group; group++) {
        for (size_t i = 0; i < (*group)->count; i++) {
            self->descriptions[self->base.mutation_count] = (*group)->mutations[i].about;
            self->mutations[self->base.mutation_count++] = &(*group)->mutations[i];
        }
    }
    return &self->base;
}
