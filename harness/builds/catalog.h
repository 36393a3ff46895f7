// Finds targets and their installed builds.
#pragma once

#include "base/files.h"
#include "harness/target.h"

// One build of one target.
typedef struct {
    const Target *target;
    Build build;
} Subject;

typedef struct {
    Subject *items;
    size_t count;
    size_t capacity;
} SubjectList;

enum { SUBJECT_NAME_MAX = 96 };
// The version of a library that the user names with --lib.
#define LOCAL_BUILD "local"

// NULL if there is none of that name. Finds internal targets too.
const Target *catalog_target(const char *name);
// Appends the installed builds: releases from the newest down, then the user's named builds.
void catalog_builds(const Target *target, SubjectList *list);
// Whether the version is a number, as opposed to a name that the user gave.
bool catalog_is_release(const char *version);
// False unless both are releases: the age of a user's own build is unknown.
bool release_is_older(const char *version, const char *other);
// `name` is NAME, for its newest build, or NAME@VERSION.
bool catalog_find(const char *name, Subject *subject, Error *error);
bool catalog_newest(const Target *target, Subject *subject, Error *error);
// Another target in the subject's own build. False if its library is not there.
bool catalog_sibling(const Subject *subject, const Target *target, Subject *sibling);
const Target *catalog_usual_reader(Language language);
// A user's own library. With no target, the library's symbols choose one.
bool catalog_from_library(const Target *target, const char *path, Subject *subject, Error *error);

// Writes NAME@VERSION and returns `name`.
const char *subject_name(const Subject *subject, char name[SUBJECT_NAME_MAX]);
bool subject_equal(const Subject *left, const Subject *right);
// The target's shim or the user's adapter. Empty if there is neither.
Path subject_shim(const Subject *subject);
void subject_list_add(SubjectList *list, const Subject *subject);
void subject_list_free(SubjectList *list);
