// A target's folder of inputs. Each file is named after a hash of its contents.
#pragma once

#include "base/files.h"

Path corpus_folder_path(const char *folder, const char *extension, Bytes input);
// Does nothing if the input is there already.
bool corpus_folder_add(const char *folder, const char *extension, Bytes input, Error *error);
// Adds the paths of the folder's files, the smallest first. A missing folder has none.
void corpus_folder_list(const char *folder, TextList *paths);
