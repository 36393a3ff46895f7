#include "engine/corpus.h"

#include <criterion/criterion.h>

enum { ENTRIES = 4, PICKS = 20000 };

static Corpus corpus;

static void fill_corpus(void) {
    static const char *const inputs[ENTRIES] = {"a", "b", "c", "d"};
    for (size_t i = 0; i < ENTRIES; i++)
        corpus_add(&corpus, bytes_of_text(inputs[i]), i == 1, (Features){0}, 0);
}

static void free_corpus(void) {
    corpus_free(&corpus);
}

TestSuite(corpus, .init = fill_corpus, .fini = free_corpus);

Test(corpus, entries_are_picked_in_proportion_to_their_energy) {
    Random random = {1};
    double picks[ENTRIES] = {0}, total = 0;
    for (size_t i = 0; i < PICKS; i++)
        picks[corpus_pick(&corpus, &random)->number - 1]++;
    for (size_t i = 0; i < ENTRIES; i++)
        total += corpus_entry_energy(corpus.entries[i]);
    for (size_t i = 0; i < ENTRIES; i++)
        cr_assert_float_eq(picks[i] / PICKS, corpus_entry_energy(corpus.entries[i]) / total, 0.01);
}

Test(corpus, knows_its_valid_entries) {
    cr_assert_eq(corpus_pick_valid(&corpus, &(Random){1}), corpus.entries[1]);
    cr_assert(corpus_has_valid(&corpus, bytes_of_text("b")));
    cr_assert_not(corpus_has_valid(&corpus, bytes_of_text("a")));
}
