// Makes mutants for tests.
#pragma once

#include "tests/support/tools.h"

typedef struct {
    Mutant *items; // each without its settings line, and with the environment that it named
    size_t count;
} Seeds;

Seeds seeds_load(void);
void seeds_free(Seeds *seeds);
Mutant mutant_of_text(const char *assembly, const char *environment);

// A SPIR-V mutator with no limits. It lives as long as the test.
Mutator *spirv_mutator(void);
size_t mutation_named(const Mutator *mutator, const char *name);
// `mutant` must not be the parent or the donor.
bool mutate_once(Mutator *mutator, size_t mutation, const Mutant *parent, const Mutant *donor,
                 Random *random, Mutant *mutant);
void mutants_swap(Mutant *left, Mutant *right);

const Outcome *validate_mutant(const Mutant *mutant);
// How many lines of `text` match an extended regular expression.
size_t count_matches(const char *text, const char *pattern);
// Overwrites, drops or repeats a few bytes or words.
void corrupt(Buffer *bytes, Random *random);
