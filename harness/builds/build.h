// The installed builds of the tools under test.
#pragma once

#include "base/files.h"
#include "base/text.h"

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

enum { BUILD_VERSION_MAX = 48 };

typedef struct {
    char version[BUILD_VERSION_MAX]; // "2026.4", "15", or a name that the user registered
    char library[PATH_MAX];          // the library under test
    char adapter[PATH_MAX];          // the user's shared object that calls into it, or ""
    char bin_dir[PATH_MAX];          // the stock tools
    char origin[PATH_MAX];           // the file or folder that the user named, or ""
} Build;

// The path that --lib names for this build.
const char *build_entry_file(const Build *build);
// LD_LIBRARY_PATH for the build: a user's build tree has the library's siblings beside it.
Path build_search_path(const Build *build);

// Writes the path of NAME-VERSION or NAME in the build's folder. If it has neither, writes the
// bare name and returns false.
bool build_program(const Build *build, const char *name, char path[PATH_MAX]);

// Starts a stock command with that program and `flags`, which spaces separate. Returns whether the
// program is installed.
bool command_start(TextList *command, const Build *build, const char *name, const char *flags);
// Ends a stock command with "INPUT -o OUTPUT".
void command_add_files(TextList *command, const char *input, const char *output);
