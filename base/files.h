// Files and folders. Every failure names the path and the cause.
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "base/text.h"

#include <limits.h>

typedef struct {
    char text[PATH_MAX];
} Path;

// A path that does not fit is left too long for any system call to accept.
Path path_format(const char *format, ...) __attribute__((format(printf, 1, 2)));
Path path_join(const char *folder, const char *name);
Path path_parent(const char *path);
const char *path_name(const char *path);
// With its dot, or "".
const char *path_extension(const char *path);
bool path_exists(const char *path);
bool path_is_folder(const char *path);
// Whether both name one file or folder that exists.
bool path_is_same(const char *left, const char *right);

// "-" is standard input. A file over `limit` bytes is refused without reading it.
bool file_read(const char *path, size_t limit, Buffer *contents, Error *error);
// Readers see the old file or the new one, never a part.
bool file_write(const char *path, Bytes contents, Error *error);
// The same, and the contents reach the disk before the name does.
bool file_write_durably(const char *path, Bytes contents, Error *error);

// Makes missing parents too.
bool folder_make(const char *path, Error *error);
bool folder_make_temporary(Path *path, Error *error);
// Adds the names that do not start with a dot, sorted.
bool folder_list(const char *path, TextList *names, Error *error);
// Adds the paths of all files below `path`, sorted, skipping hidden entries.
bool folder_walk(const char *path, TextList *paths, Error *error);
void folder_remove(const char *path);
// Removes what interrupted writes left directly in the folder.
void folder_remove_unfinished(const char *path);

// The name under which `path` is prepared before it is renamed into place.
Path path_unfinished(const char *path);
