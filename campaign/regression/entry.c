#include "campaign/regression/entry.h"

#include "base/memory.h"
#include "harness/builds/catalog.h"
#include "oracles/revision.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool check_entry(const char *path, json_t *record, Error *error) {
    if (!catalog_target(field_text(record, "target")))
        return fail(error, "%s: its \"target\", '%s', is none of spvhound's", path,
                    field_text(record, "target"));
    if (!*field_text(record, "input"))
        return fail(error, "%s: it has no \"input\"", path);
    json_t *expected = json_object_get(record, "expected"), *expectation;
    if (!json_is_object(expected))
        return fail(error, "%s: it has no \"expected\" object", path);
    const char *build;
    json_object_foreach (expected, build, expectation)
        if (!*field_text(expectation, "result"))
            return fail(error, "%s: the expectation for %s has no \"result\"", path, build);
    return true;
}

static bool add_entry(RegressionCorpus *corpus, const char *path, Error *error) {
    RegressionEntry entry = {0};
    if (document_read(path, &entry.record, error) != DOCUMENT_READ)
        return false;
    entry.path = memory_copy_text(path);
    ARRAY_PUSH(corpus->entries, corpus->count, corpus->capacity, entry);
    return check_entry(path, entry.record, error);
}

static bool is_entry_file(const char *path) {
    return strcasecmp(path_extension(path), ".json") == 0;
}

bool regression_read(const char *folder, RegressionCorpus *corpus, Error *error) {
    *corpus = (RegressionCorpus){0};
    if (!path_is_folder(folder))
        return fail(error, "%s: %s", folder,
                    path_exists(folder) ? "not a folder" : "no such folder");
    TextList files = {0};
    bool read = folder_walk(folder, &files, error);
    for (size_t i = 0; read && i < files.count; i++)
        read = !is_entry_file(files.items[i]) || add_entry(corpus, files.items[i], error);
    json_t *named = json_object();
    for (size_t i = 0; read && i < corpus->count; i++)
        json_object_set_new_nocheck(named, regression_input_path(&corpus->entries[i]).text,
                                    json_true());
    for (size_t i = 0; read && i < files.count; i++)
        if (!is_entry_file(files.items[i]) && !json_object_get(named, files.items[i]))
            text_list_add(&corpus->other_files, files.items[i]);
    json_decref(named);
    text_list_free(&files);
    return read;
}

void regression_free(RegressionCorpus *corpus) {
    for (size_t i = 0; i < corpus->count; i++) {
        free(corpus->entries[i].path);
        json_decref(corpus->entries[i].record);
    }
    free(corpus->entries);
    text_list_free(&corpus->other_files);
    *corpus = (RegressionCorpus){0};
}

Path regression_input_path(const RegressionEntry *entry) {
    int folder_length = (int)(path_name(entry->path) - entry->path);
    return path_format("%.*s%s", folder_length, entry->path, field_text(entry->record, "input"));
}

json_t *regression_expectation(const RegressionEntry *entry, const char *build) {
    return json_object_get(json_object_get(entry->record, "expected"), build);
}

bool regression_is_outdated(const RegressionEntry *entry, const json_t *expectation) {
    // Only spvhound writes "validator".
    return *field_text(entry->record, "validator") &&
           field_count(expectation, "oracle_revision") < ORACLE_REVISION;
}
