// Where an install prefix or a CMake build tree keeps its libraries and programs.
#pragma once

#include "harness/target.h"

// The folders that belong to one build. They need not exist.
typedef struct {
    TextList libraries;
    TextList programs;
} Tree;

// Adds the folders of a prefix or a build tree in which a library may be.
void tree_library_candidates(const char *root, TextList *folders);
// The tree of which this is a library folder.
Tree tree_around(const char *folder);
void tree_free(Tree *tree);

// These give an empty path if there is no such file.
Path tree_find(const TextList *folders, const char *pattern);
// `version` stands for the "%v" of the target's patterns.
Path tree_shared_library(const TextList *folders, const Target *target, const char *version);
