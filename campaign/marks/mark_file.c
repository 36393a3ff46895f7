#include "campaign/marks/mark_file.h"

#include "base/hash.h"
#include "base/log.h"
#include "campaign/findings/finding.h"
#include "campaign/shard.h"

#include <inttypes.h>
#include <stdlib.h>

static uint64_t hash_of(const json_t *record) {
    char *text = json_dumps(record, JSON_SORT_KEYS);
    uint64_t hash = hash_bytes(bytes_of_text(text ? text : ""));
    free(text);
    return hash;
}

json_t *mark_file_read(const char *path, Error *error) {
    json_t *record;
    if (document_read(path, &record, error) != DOCUMENT_READ)
        return NULL;
    if (mark_state_is_known(field_text(record, "state")) &&
        json_array_size(json_object_get(record, "findings")))
        return record;
    fail(error, "%s: it has no usable \"state\" or \"findings\"", path);
    json_decref(record);
    return NULL;
}

bool mark_file_write(const char *folder, const json_t *record, Error *error) {
    Path marks = shard_marks_folder(folder);
    Path path = path_format("%s/%016" PRIx64 ".json", marks.text, hash_of(record));
    return folder_make(marks.text, error) && document_write(path.text, record, error);
}

static int compare_age(const json_t *left, const json_t *right) {
    uint64_t a = field_count(left, "order"), b = field_count(right, "order");
    if (a == b) {
        a = hash_of(left);
        b = hash_of(right);
    }
    return (a < b) - (a > b);
}

json_t *mark_files_read(const char *folder) {
    Path marks = shard_marks_folder(folder);
    json_t *records = json_array();
    TextList names = {0};
    Error error;
    if (path_exists(marks.text) && !folder_list(marks.text, &names, &error))
        notice("%s; its marks are left out", error.text);
    for (size_t i = 0; i < names.count; i++) {
        json_t *record = mark_file_read(path_join(marks.text, names.items[i]).text, &error);
        if (record)
            json_array_append_new(records, record);
        else
            notice("%s; that mark is left out", error.text);
    }
    text_list_free(&names);
    document_sort(records, compare_age);
    return records;
}
