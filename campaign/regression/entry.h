// A regression corpus: entries that say what each build does with an input, and bare inputs.
// docs/regression.md describes the files.
#pragma once

#include "campaign/document.h"

typedef struct {
    char *path; // of the entry's JSON file
    json_t *record;
} RegressionEntry;

typedef struct {
    RegressionEntry *entries;
    size_t count;
    size_t capacity;
    TextList other_files; // that no entry names
} RegressionCorpus;

// Reads the folder and all below it. Free the corpus whatever the result.
bool regression_read(const char *folder, RegressionCorpus *corpus, Error *error);
void regression_free(RegressionCorpus *corpus);

Path regression_input_path(const RegressionEntry *entry);
// What the entry expects of this build, or NULL.
json_t *regression_expectation(const RegressionEntry *entry, const char *build);
// Whether an earlier revision of the oracles recorded it. One written by hand is never outdated.
bool regression_is_outdated(const RegressionEntry *entry, const json_t *expectation);
