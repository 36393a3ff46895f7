// The shared libraries that a program or a library loads.
#pragma once

#include "base/error.h"
#include "base/text.h"

// Adds their paths in link order, as the loader finds them with this LD_LIBRARY_PATH. None of their
// code runs.
bool dependencies_list(const char *file, const char *search_path, TextList *paths, Error *error);
