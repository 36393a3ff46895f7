#include "mutators/spirv/spirv_mutator.h"

#include "base/text.h"
#include "mutators/spirv/breaking/sweep.h"
#include "mutators/spirv/generator/knowledge.h"
#include "mutators/spirv/mutation.h"
#include "mutators/spirv/shrink.h"

#include <stdlib.h>

typedef struct {
    Mutator base;
    MutationMix mix;
    Mutation *descriptions;
    const SpirvMutation **mutations;
    Module module;
    Module donor;
    Knowledge *knowledge;
    Sweep *sweep;
} SpirvMutator;

static Builder start_mutant(SpirvMutator *self, const MutationRequest *request, Random *random,
                            Mutant *mutant) {
    TEXT_COPY(mutant->environment, request->environment ? request->environment : "");
    return (Builder){.module = &self->module,
                     .random = random,
                     .mix = &self->mix,
                     .environment = mutant->environment,
                     .diagnostic = "",
                     .knowledge = self->knowledge,
                     .sweep = self->sweep};
}

// Not every producer declares what its output needs.
static bool adopt(Mutator *base, const MutationRequest *request, Random *random, Mutant *mutant) {
    SpirvMutator *self = (SpirvMutator *)base;
    Builder builder = start_mutant(self, request, random, mutant);
    module_parse(&self->module, request->input);
    build_support_for_module(&builder);
    module_write(&self->module, &mutant->bytes);
    return mutant->bytes.size <= request->max_size;
}

static bool mutate(Mutator *base, const MutationRequest *request, Random *random, Mutant *mutant) {
    SpirvMutator *self = (SpirvMutator *)base;
    const SpirvMutation *mutation = self->mutations[request->mutation];
    Builder builder = start_mutant(self, request, random, mutant);
    if (mutation->about.needs_donor) {
        module_parse(&self->donor, request->donor);
        if (!self->donor.first)
            return false;
        builder.donor = &self->donor;
    }
    module_parse(&self->module, request->input);
    if (!self->module.has_header)
        module_clear(&self->module, 0);
    knowledge_recall(&builder, request->input);
    if (!mutation->apply(&builder))
        return false;
    module_write(&self->module, &mutant->bytes);
    knowledge_end_trial(self->knowledge, buffer_bytes(&mutant->bytes));
    return mutant->bytes.size <= request->max_size;
}

static bool learn(Mutator *base, Bytes input, const MutationFeedback *feedback) {
    SpirvMutator *self = (SpirvMutator *)base;
    if (feedback->kept && feedback->is_accepted)
        sweep_add(self->sweep, input);
    return knowledge_learn(self->knowledge, input, feedback);
}

static void shrink(Mutator *base, Buffer *input, ShrinkEffort effort, ShrinkTest test,
                   void *context) {
    (void)base;
    spirv_shrink(input, effort, test, context);
}

static void destroy(Mutator *base) {
    SpirvMutator *self = (SpirvMutator *)base;
    module_free(&self->module);
    module_free(&self->donor);
    knowledge_destroy(self->knowledge);
    sweep_destroy(self->sweep);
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
    self->knowledge = knowledge_create(mix->flavour);
    self->sweep = sweep_create();
    self->descriptions = memory_zeroed(count, sizeof *self->descriptions);
    self->mutations = memory_zeroed(count, sizeof *self->mutations);
    self->base = (Mutator){.mutations = self->descriptions,
                           .mutate = mutate,
                           .learn = learn,
                           .shrink = shrink,
                           .destroy = destroy,
                           .adopt = adopt};
    for (const MutationGroup *const *group = mutation_groups; *group; group++) {
        for (size_t i = 0; i < (*group)->count; i++) {
            self->descriptions[self->base.mutation_count] = (*group)->mutations[i].about;
            self->mutations[self->base.mutation_count++] = &(*group)->mutations[i];
        }
    }
    return &self->base;
}
