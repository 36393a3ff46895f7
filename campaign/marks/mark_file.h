// Marks on disk. Each is a file of its own that never changes, so marking needs no lock, a running
// campaign cannot overwrite one, and merging is the union of two folders.
#pragma once

#include "campaign/document.h"

// Returns NULL if the file is damaged or too new.
json_t *mark_file_read(const char *path, Error *error);
// `folder` is a campaign's. The name follows from the contents.
bool mark_file_write(const char *folder, const json_t *record, Error *error);
// An array of the campaign's readable marks, the latest first. Each of the others gets a notice.
json_t *mark_files_read(const char *folder);
