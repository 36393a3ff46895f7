#include "campaign/run/corpus_folder.h"

#include "base/hash.h"
#include "base/log.h"
#include "base/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    off_t size;
    const char *name;
} Entry;

Path corpus_folder_path(const char *folder, const char *extension, Bytes input) {
    return path_format("%s/%016" PRIx64 "%s", folder, hash_bytes(input), extension);
}

bool corpus_folder_add(const char *folder, const char *extension, Bytes input, Error *error) {
    Path path = corpus_folder_path(folder, extension, input);
    return path_exists(path.text) || file_write(path.text, input, error);
}

static int compare_entries(const void *left, const void *right) {
    const Entry *a = left, *b = right;
    return a->size != b->size ? (a->size > b->size) - (a->size < b->size)
                              : strcmp(a->name, b->name);
}

void corpus_folder_list(const char *folder, TextList *paths) {
    TextList names = {0};
    Error error;
    if (path_exists(folder) && !folder_list(folder, &names, &error))
        notice("%s; its inputs are left out", error.text);
    Entry *entries = memory_zeroed(names.count, sizeof *entries);
    size_t count = 0;
    for (size_t i = 0; i < names.count; i++) {
        struct stat status;
        if (stat(path_join(folder, names.items[i]).text, &status) == 0 && S_ISREG(status.st_mode))
            entries[count++] = (Entry){status.st_size, names.items[i]};
    }
    qsort(entries, count, sizeof *entries, compare_entries);
    for (size_t i = 0; i < count; i++)
        text_list_add(paths, path_join(folder, entries[i].name).text);
    free(entries);
    text_list_free(&names);
}
