// A user's own build, named by a path: a shared library, a static archive, an install prefix or a
// CMake build tree.
#pragma once

#include "harness/builds/subject.h"

// The version of a build that the user names by its path.
#define LOCAL_BUILD "local"

typedef enum {
    USER_BUILD_ABSENT,   // the path has nothing of the target
    USER_BUILD_UNUSABLE, // it has, but that cannot be linked or loaded
    USER_BUILD_READY,
} UserBuildState;

// Links archives if need be. Unless the build is ready, the error says why.
UserBuildState user_build_look_up(const Target *target, const char *path, Subject *subject,
                                  Error *error);
// With no target, a file's symbols choose one, and a folder must hold only one.
bool user_build_open(const Target *target, const char *path, Subject *subject, Error *error);
// Appends each target that the path serves. Fails if there is none, or if one is unusable: the
// others are appended even so.
bool user_build_open_all(const char *path, SubjectList *subjects, Error *error);

// Adds every folder from which the build's libraries and programs could come.
void user_build_folders(const char *path, TextList *folders);
