// The names that `spvhound build add` has given to paths. Each is a symbolic link in one folder.
#pragma once

#include "base/files.h"

// Adds them, sorted.
void registry_names(TextList *names);
// Empty if the name is not registered. What it names may be gone.
Path registry_path(const char *name);
// The path of a registered name. Fails if that is gone.
bool registry_find(const char *name, Path *path, Error *error);

bool registry_check_name(const char *name, Error *error);
// Replaces an earlier path of that name. `path` is absolute.
bool registry_add(const char *name, const char *path, Error *error);
bool registry_remove(const char *name, Error *error);
