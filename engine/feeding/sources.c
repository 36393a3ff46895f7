#include "engine/feeding/sources.h"

#include "base/memory.h"
#include "engine/corpus.h"
#include "engine/input_mutator.h"
#include "harness/builds/resources.h"
#include "harness/exec/runner.h"
#include "mutators/schedule.h"

#include <stdlib.h>

// A run of the producer costs more than a mutation, so each run gets several.
enum { STACK_MAX = 4, DRAWS_PER_UPDATE = 64 };

struct Sources {
    InputMutator *mutator;
    Schedule *schedule;
    unsigned settings_percent;
    Corpus corpus;
    size_t seed_count;
    size_t draws;
    CorpusEntry *parent; // of the latest source; NULL if that is a seed
    size_t stack[STACK_MAX];
    size_t stack_count; // of the latest source's mutations, until the schedule has them
    Buffer draft;
};

static bool add_seeds(Sources *sources, const Producer *producer, SeedFilter filter, void *context,
                      Error *error) {
    TextList files = {0};
    bool done = true;
    for (size_t i = 0; done && i < COUNT_OF(producer->seed_folders) && producer->seed_folders[i];
         i++)
        done = folder_walk(resource_path(path_join("seeds", producer->seed_folders[i]).text).text,
                           &files, error);
    Buffer seed = {0};
    for (size_t i = 0; done && i < files.count; i++) {
        done = file_read(files.items[i], INPUT_SIZE_MAX, &seed, error);
        if (done && filter(context, buffer_bytes(&seed)))
            corpus_add(&sources->corpus, buffer_bytes(&seed), true, (Features){0}, 0);
    }
    buffer_free(&seed);
    text_list_free(&files);
    sources->seed_count = sources->corpus.count;
    return done && (sources->seed_count || fail(error, "it takes none of its seeds"));
}

Sources *sources_open(const Subject *subject, const Producer *producer, SeedFilter filter,
                      void *context, Error *error) {
    Sources *sources = memory_zeroed(1, sizeof *sources);
    if (!add_seeds(sources, producer, filter, context, error) ||
        !(sources->mutator = input_mutator_open_unfed(subject, error))) {
        sources_close(sources);
        return NULL;
    }
    sources->schedule = schedule_create(input_mutator_base(sources->mutator),
                                        &(MutationMix){.preserving_percent = 100});
    sources->settings_percent = producer->flags ? 0 : subject->target->settings_percent;
    return sources;
}

void sources_close(Sources *sources) {
    if (!sources)
        return;
    schedule_destroy(sources->schedule);
    input_mutator_close(sources->mutator);
    corpus_free(&sources->corpus);
    buffer_free(&sources->draft);
    free(sources);
}

static void record_stack(Sources *sources, bool has_paid) {
    for (; sources->stack_count; sources->stack_count--)
        schedule_record(sources->schedule, sources->stack[sources->stack_count - 1],
                        &(MutationResult){.applied = true, .new_blocks = has_paid});
}

static void mutate(Sources *sources, Random *random, Buffer *source) {
    size_t mutation = schedule_pick(sources->schedule, random, true);
    Bytes donor = buffer_bytes(&corpus_pick(&sources->corpus, random)->input);
    if (input_mutator_apply(sources->mutator, mutation, buffer_bytes(source), donor, random,
                            &sources->draft)) {
        buffer_assign(source, buffer_bytes(&sources->draft));
        sources->stack[sources->stack_count++] = mutation;
    } else {
        schedule_record(sources->schedule, mutation, &(MutationResult){.applied = false});
    }
}

void sources_draw(Sources *sources, Random *random, Buffer *source) {
    record_stack(sources, false);
    size_t draw = sources->draws++;
    if (draw < sources->seed_count) {
        buffer_assign(source, buffer_bytes(&sources->corpus.entries[draw]->input));
        return;
    }
    if (draw % DRAWS_PER_UPDATE == 0)
        corpus_update_energies(&sources->corpus);
    sources->parent = corpus_pick(&sources->corpus, random);
    sources->parent->yield.mutants++;
    buffer_assign(source, buffer_bytes(&sources->parent->input));
    for (size_t count = 1 + random_below(random, STACK_MAX); count > 0; count--) {
        mutate(sources, random, source);
        if (random_percent(random, sources->settings_percent))
            input_mutator_vary_settings(sources->mutator, random, source);
    }
}

void sources_reward(Sources *sources) {
    record_stack(sources, true);
}

void sources_keep(Sources *sources, Bytes source) {
    if (!sources->parent)
        return;
    sources->parent->yield.kept++;
    corpus_add(&sources->corpus, source, true, (Features){0}, 0);
}
