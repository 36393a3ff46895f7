// Keeps what was linked from archives, in a folder for each state of them.
#pragma once

#include "base/files.h"

// The folder for these files as they are now, which no other spvhound removes while this one runs.
// Making a new one removes those of earlier states, and of files that are gone.
bool link_cache_open(const TextList *files, Path *folder, Error *error);
// Waits until no other process writes there. Closing the descriptor lets the next one in.
int link_cache_lock(const char *folder);
