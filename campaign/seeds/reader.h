// Turns files into seeds for some subjects, and counts what it leaves out.
#pragma once

#include "harness/builds/catalog.h"

typedef enum {
    SKIP_UNREADABLE,
    SKIP_UNRELATED,
    SKIP_NO_ASSEMBLY,
    SKIP_MALFORMED,
    SKIP_NO_TARGET,
    SKIP_NOT_CONVERTED,
    SKIP_REASON_COUNT
} SkipReason;

typedef struct {
    size_t count;  // of files and parts of files
    Error example; // the first, with its place and cause
} SkipTally;

// Start with the first three members, and zero for the rest.
typedef struct {
    const Subject *subjects;
    size_t subject_count;
    BufferList *lists; // one for each subject

    size_t seed_count;         // files and parts that a subject took
    size_t with_options_count; // those of them that a RUN line gave settings
    SkipTally skips[SKIP_REASON_COUNT];
    Error last_skip;
    TextList refused_options; // of RUN lines, each once
} SeedReader;

// Reads a plain input, a lit test or a C++ test. Returns whether it held a seed.
bool seed_reader_read(SeedReader *reader, const char *path);
void seed_reader_free(SeedReader *reader);
