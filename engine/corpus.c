#include "engine/corpus.h"

#include "base/hash.h"
#include "base/memory.h"

#include <stdlib.h>

// After this many mutants that add nothing, an entry has half of its energy left.
static const double prior_mutants = 24;
// What an entry with only common features still has.
static const double least_promise = 0.5;
// A run takes about twice as long on an input of this size as on an empty one.
static const double doubling_size = 2000;

// Size stands in for the measured cost, so that a seeded campaign repeats. Nothing depends on the
// order of joining, so a resumed corpus is weighted as a fresh one is.
double corpus_entry_energy(const CorpusEntry *entry) {
    double yield =
        (1 + 2 * (double)entry->yield.kept) / (prior_mutants + (double)entry->yield.mutants);
    double promise_per_cost =
        (least_promise + entry->promise) / (1 + (double)entry->input.size / doubling_size);
    // Unsquared, the many ordinary entries would together outweigh the few good ones.
    return yield * promise_per_cost * promise_per_cost;
}

static void sum_energies(Corpus *corpus, size_t first) {
    for (size_t i = first; i < corpus->count; i++)
        corpus->energy_sums[i] =
            (i ? corpus->energy_sums[i - 1] : 0) + corpus_entry_energy(corpus->entries[i]);
}

CorpusEntry *corpus_add(Corpus *corpus, Bytes input, bool is_valid, Features features,
                        double cost) {
    CorpusEntry *entry = memory_zeroed(1, sizeof *entry);
    *entry = (CorpusEntry){.number = corpus->count + 1,
                           .is_valid = is_valid,
                           .features = feature_list_sorted_copy(features),
                           .cost = cost,
                           .promise = 1};
    buffer_assign(&entry->input, input);
    ARRAY_PUSH(corpus->entries, corpus->count, corpus->capacity, entry);
    if (input.size > corpus->largest_size)
        corpus->largest_size = input.size;
    corpus->energy_sums = memory_grow(corpus->energy_sums, &corpus->energy_capacity, corpus->count,
                                      sizeof *corpus->energy_sums);
    sum_energies(corpus, corpus->count - 1);
    if (is_valid) {
        key_map_at(&corpus->valid_hashes, hash_bytes(input));
        ARRAY_PUSH(corpus->valid, corpus->valid_count, corpus->valid_capacity, entry);
    }
    return entry;
}

void corpus_free(Corpus *corpus) {
    for (size_t i = 0; i < corpus->count; i++) {
        buffer_free(&corpus->entries[i]->input);
        feature_list_free(&corpus->entries[i]->features);
        free(corpus->entries[i]);
    }
    free(corpus->entries);
    free(corpus->energy_sums);
    free(corpus->valid);
    key_map_free(&corpus->valid_hashes);
    *corpus = (Corpus){0};
}

void corpus_update_energies(Corpus *corpus) {
    sum_energies(corpus, 0);
}

CorpusEntry *corpus_pick(Corpus *corpus, Random *random) {
    if (!corpus->count)
        return NULL;
    return corpus->entries[random_weighted(random, corpus->energy_sums, corpus->count)];
}

CorpusEntry *corpus_pick_valid(const Corpus *corpus, Random *random) {
    return corpus->valid_count ? corpus->valid[random_below(random, corpus->valid_count)] : NULL;
}

bool corpus_has_valid(const Corpus *corpus, Bytes input) {
    return key_map_find(&corpus->valid_hashes, hash_bytes(input)) != NULL;
}
