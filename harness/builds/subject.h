// One build of one target.
#pragma once

#include "harness/target.h"

typedef struct Baseline Baseline; // see harness/builds/baseline.h

typedef struct {
    const Target *target;
    Build build;
    const Baseline *baseline; // or NULL
    // For a baseline: the build whose validator it gets, so that one judge hears both. Else NULL.
    const Build *judged_as;
    unsigned heap_variant; // see harness/exec/launch.h
} Subject;

typedef struct {
    Subject *items;
    size_t count;
    size_t capacity;
} SubjectList;

enum { SUBJECT_NAME_MAX = 96 };

// Writes NAME@VERSION and returns `name`.
const char *subject_name(const Subject *subject, char name[SUBJECT_NAME_MAX]);
bool subject_equal(const Subject *left, const Subject *right);
// The target's shim or the user's adapter. Empty if there is neither.
Path subject_shim(const Subject *subject);
void subject_list_add(SubjectList *list, const Subject *subject);
void subject_list_free(SubjectList *list);
