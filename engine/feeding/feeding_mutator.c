#include "engine/feeding/feeding_mutator.h"

#include "base/hash.h"
#include "base/memory.h"
#include "engine/feeding/feed.h"
#include "engine/progress.h"

#include <stdlib.h>

typedef struct {
    Feed *feed;
    char name[MUTATION_NAME_MAX];
    char summary[120];
    uint64_t latest; // the hash of its latest mutant, until that has been run
} FeedMutation;

typedef struct {
    Mutator base;
    Mutator *inner;
    Mutation *mutations;
    FeedMutation feeds[PRODUCERS_MAX];
    size_t feed_count;
    Buffer output;
} FeedingMutator;

static bool mutate(Mutator *base, const MutationRequest *request, Random *random, Mutant *mutant) {
    FeedingMutator *self = (FeedingMutator *)base;
    if (request->mutation < self->inner->mutation_count)
        return self->inner->mutate(self->inner, request, random, mutant);
    FeedMutation *feed = &self->feeds[request->mutation - self->inner->mutation_count];
    // No producer writes LLVM IR for a shader's triple.
    if (request->triple.flavour == FLAVOUR_SHADER ||
        !feed_produce(feed->feed, request, random, &self->output))
        return false;
    MutationRequest fed = *request;
    fed.input = buffer_bytes(&self->output);
    if (self->mutations[request->mutation].ignores_input)
        fed.environment = "";
    if (!self->inner->adopt(self->inner, &fed, random, mutant))
        return false;
    feed->latest = hash_bytes(buffer_bytes(&mutant->bytes));
    return true;
}

static bool learn(Mutator *base, Bytes input, const MutationFeedback *feedback) {
    FeedingMutator *self = (FeedingMutator *)base;
    MutationFeedback passed = *feedback;
    for (FeedMutation *feed = self->feeds; feed < self->feeds + self->feed_count; feed++) {
        if (!feed->latest || feed->latest != hash_bytes(input))
            continue;
        if (feedback->new_blocks)
            feed_reward(feed->feed, feedback->valid);
        feed->latest = 0;
        passed.is_mutant = false;
    }
    return self->inner->learn && self->inner->learn(self->inner, input, &passed);
}

static void shrink(Mutator *base, Buffer *input, ShrinkEffort effort, ShrinkTest test,
                   void *context) {
    Mutator *inner = ((FeedingMutator *)base)->inner;
    inner->shrink(inner, input, effort, test, context);
}

static void destroy(Mutator *base) {
    FeedingMutator *self = (FeedingMutator *)base;
    for (size_t i = 0; i < self->feed_count; i++)
        feed_close(self->feeds[i].feed);
    self->inner->destroy(self->inner);
    buffer_free(&self->output);
    free(self->mutations);
    free(self);
}

static unsigned preserving_weight(const Mutator *mutator) {
    unsigned sum = 0;
    for (size_t i = 0; i < mutator->mutation_count; i++)
        sum += mutator->mutations[i].preserving ? mutator->mutations[i].weight : 0;
    return sum;
}

static void add_feed(FeedingMutator *self, const Subject *subject, const Producer *producer) {
    FeedMutation *feed = &self->feeds[self->feed_count];
    if (!(feed->feed = feed_open(subject, producer)))
        return;
    self->feed_count++;
    bool has_own_sources = producer->seed_folders[0] != NULL;
    TEXT_FORMAT(feed->name, "feed-%s", producer->target->name);
    TEXT_FORMAT(feed->summary, "replace the module by what %s makes of %s", producer->target->name,
                has_own_sources ? "a mutant of its own seeds" : "it");
    self->mutations[self->base.mutation_count++] =
        (Mutation){.name = feed->name,
                   .summary = feed->summary,
                   .weight = preserving_weight(self->inner) * producer->percent / 100,
                   .preserving = true,
                   .ignores_input = has_own_sources,
                   .extra_cost = producer->cost};
}

Mutator *feeding_mutator_wrap(const Subject *subject, Mutator *inner) {
    const Producer *producers = subject->target->producers;
    if (!inner || !producers[0].target)
        return inner;
    FeedingMutator *self = memory_zeroed(1, sizeof *self);
    self->inner = inner;
    self->mutations = memory_zeroed(inner->mutation_count + PRODUCERS_MAX, sizeof(Mutation));
    memcpy(self->mutations, inner->mutations, inner->mutation_count * sizeof(Mutation));
    self->base = (Mutator){.mutations = self->mutations,
                           .mutation_count = inner->mutation_count,
                           .mutate = mutate,
                           .learn = learn,
                           .shrink = shrink,
                           .destroy = destroy};
    for (size_t i = 0; i < PRODUCERS_MAX && producers[i].target; i++)
        add_feed(self, subject, &producers[i]);
    return &self->base;
}
