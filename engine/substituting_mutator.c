#include "engine/substituting_mutator.h"

#include "base/hash.h"
#include "base/key_map.h"
#include "base/memory.h"

#include <stdlib.h>

enum {
    // The value may stand in several places, and a neighbour of the other may be what is wanted.
    TRIES_PER_TASK = 16,
    // A site gets a task in so many inputs, and then in ever fewer.
    EAGER_INPUTS = 4,
    // Against the weight of all breaking mutations. A try without a task costs nothing.
    WEIGHT_PERCENT = 25,
};

typedef struct {
    Substitution substitution;
    uint32_t site;
    unsigned tries;
} Task;

typedef struct {
    Task *items;
    size_t count;
    size_t capacity;
} TaskList;

typedef struct {
    Mutator base;
    Mutator *inner;
    Mutation *mutations;
    Language language;
    const ComparisonMap *map;
    TaskList *lists; // one for each input that has had tasks
    size_t list_count;
    size_t list_capacity;
    KeyMap list_numbers; // by the input's hash
    KeyMap input_counts; // by site: in how many inputs one of its operands stood
    uint64_t latest;     // the hash of its latest mutant
    Buffer scratch;
} SubstitutingMutator;

static bool is_well_formed(const Substitution *substitution) {
    size_t size_max = substitution->is_number ? sizeof(uint64_t) : OPERAND_SIZE_MAX;
    return substitution->seen.size <= size_max && substitution->wanted.size <= size_max &&
           (!substitution->is_number || substitution->wanted.size);
}

static void add_task(SubstitutingMutator *self, Bytes input, Task task, TaskList *list) {
    if (!is_well_formed(&task.substitution) ||
        !substitution_apply(&task.substitution, self->language, input, &(Random){0},
                            &self->scratch))
        return;
    uint64_t count = ++*key_map_at(&self->input_counts, task.site);
    if (count <= EAGER_INPUTS || (count & (count - 1)) == 0)
        ARRAY_PUSH(list->items, list->count, list->capacity, task);
}

static void add_tasks(SubstitutingMutator *self, Bytes input) {
    if (key_map_find(&self->list_numbers, hash_bytes(input)))
        return;
    TaskList list = {0};
    for (size_t i = 0; i < comparison_log_count(self->map); i++) {
        const LoggedComparison *logged = &self->map->log[i];
        Substitution operands = logged->operands;
        add_task(self, input, (Task){operands, logged->site, 0}, &list);
        if (!logged->is_against_constant)
            add_task(self, input,
                     (Task){{operands.is_number, operands.wanted, operands.seen}, logged->site, 0},
                     &list);
    }
    if (!list.count)
        return;
    *key_map_at(&self->list_numbers, hash_bytes(input)) = self->list_count;
    ARRAY_PUSH(self->lists, self->list_count, self->list_capacity, list);
}

// A task that has begun goes on although its site has closed, since its neighbours may be untried.
static Task *pick_task(const SubstitutingMutator *self, TaskList *list, Random *random) {
    while (list->count) {
        Task *task = &list->items[random_below(random, list->count)];
        if (task->tries ? task->tries < TRIES_PER_TASK : comparison_is_open(self->map, task->site))
            return task;
        *task = list->items[--list->count];
    }
    return NULL;
}

static bool mutate(Mutator *base, const MutationRequest *request, Random *random, Mutant *mutant) {
    SubstitutingMutator *self = (SubstitutingMutator *)base;
    if (request->mutation < self->inner->mutation_count)
        return self->inner->mutate(self->inner, request, random, mutant);
    const uint64_t *number = key_map_find(&self->list_numbers, hash_bytes(request->input));
    Task *task = number ? pick_task(self, &self->lists[*number], random) : NULL;
    if (!task)
        return false;
    task->tries++;
    if (!substitution_apply(&task->substitution, self->language, request->input, random,
                            &mutant->bytes))
        return false;
    self->latest = hash_bytes(buffer_bytes(&mutant->bytes));
    return mutant->bytes.size <= request->max_size;
}

static bool learn(Mutator *base, Bytes input, const MutationFeedback *feedback) {
    SubstitutingMutator *self = (SubstitutingMutator *)base;
    if (feedback->kept)
        add_tasks(self, input);
    MutationFeedback passed = *feedback;
    passed.is_mutant = passed.is_mutant && hash_bytes(input) != self->latest;
    return self->inner->learn && self->inner->learn(self->inner, input, &passed);
}

static void shrink(Mutator *base, Buffer *input, ShrinkEffort effort, ShrinkTest test,
                   void *context) {
    Mutator *inner = ((SubstitutingMutator *)base)->inner;
    inner->shrink(inner, input, effort, test, context);
}

static void destroy(Mutator *base) {
    SubstitutingMutator *self = (SubstitutingMutator *)base;
    self->inner->destroy(self->inner);
    for (size_t i = 0; i < self->list_count; i++)
        free(self->lists[i].items);
    free(self->lists);
    key_map_free(&self->list_numbers);
    key_map_free(&self->input_counts);
    buffer_free(&self->scratch);
    free(self->mutations);
    free(self);
}

Mutator *substituting_mutator_wrap(Mutator *inner, Language language, const ComparisonMap *map) {
    size_t count = inner->mutation_count;
    Mutation *mutations = memory_zeroed(count + 1, sizeof *mutations);
    unsigned breaking_weight = 0;
    for (size_t i = 0; i < count; i++) {
        mutations[i] = inner->mutations[i];
        breaking_weight += mutations[i].preserving ? 0 : mutations[i].weight;
    }
    mutations[count] =
        (Mutation){.name = "compared-value",
                   .summary = "write what the tool compared a value with in place of that value",
                   .weight = 1 + breaking_weight * WEIGHT_PERCENT / 100};
    SubstitutingMutator *self = memory_zeroed(1, sizeof *self);
    *self = (SubstitutingMutator){.base = {.mutations = mutations,
                                           .mutation_count = count + 1,
                                           .mutate = mutate,
                                           .learn = learn,
                                           .shrink = inner->shrink ? shrink : NULL,
                                           .destroy = destroy},
                                  .inner = inner,
                                  .mutations = mutations,
                                  .language = language,
                                  .map = map};
    return &self->base;
}
