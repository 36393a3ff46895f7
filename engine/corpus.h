// The inputs that a job has kept, and the choice of a parent among them.
#pragma once

#include "base/buffer.h"
#include "base/key_map.h"
#include "base/random.h"
#include "engine/feedback/feature.h"

typedef struct {
    Buffer input;
    size_t number; // from 1, in the order of joining
    bool is_valid;
    bool is_trimmed;       // or that has been tried
    bool has_trimmed_copy; // which has taken over its promise
    FeatureList features;  // those that it was kept for, sorted
    double cost;           // the seconds that the tool took over it
    double promise;        // see engine/feedback/rarity.h
    struct {
        uint64_t mutants; // that were run, stacked ones included
        uint64_t kept;    // of those
    } yield;
} CorpusEntry;

// Zero is empty. An entry stays at its address.
typedef struct {
    CorpusEntry **entries;
    size_t count;
    size_t capacity;
    size_t largest_size;

    double *energy_sums; // per entry, up to and including it
    size_t energy_capacity;

    CorpusEntry **valid;
    size_t valid_count;
    size_t valid_capacity;
    KeyMap valid_hashes;
} Corpus;

CorpusEntry *corpus_add(Corpus *corpus, Bytes input, bool is_valid, Features features, double cost);
void corpus_free(Corpus *corpus);

// How often an entry becomes a parent, relative to the others. Above zero.
double corpus_entry_energy(const CorpusEntry *entry);
// After entries have changed.
void corpus_update_energies(Corpus *corpus);
// By energy. NULL if the corpus is empty.
CorpusEntry *corpus_pick(Corpus *corpus, Random *random);
// Each valid entry is as likely as any other. NULL if there is none.
CorpusEntry *corpus_pick_valid(const Corpus *corpus, Random *random);
bool corpus_has_valid(const Corpus *corpus, Bytes input);
