// Makes a target's shared library from a build's static archives.
#pragma once

#include "harness/builds/tree.h"

bool archive_is_one(const char *path);
// By its index of symbols.
bool archive_defines(const char *path, const char *symbol);

// Sets `build->library`, and links it unless the cache has it. `archive` is the first of the
// target's recipe, and the tree has the others. `build->bin_dir` must be set.
bool archives_link(const Target *target, const char *archive, const Tree *tree, Build *build,
                   Error *error);
