#include "campaign/findings/store.h"

#include "base/log.h"
#include "base/memory.h"
#include "campaign/findings/own_build.h"
#include "campaign/report/markdown.h"
#include "campaign/shard.h"
#include "harness/exec/runner.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

Path finding_place(const Finding *finding) {
    return *finding->suppression
               ? path_format("%s/%s.%s", SHARD_SUPPRESSED, finding->target, finding->suppression)
               : path_join(SHARD_FINDINGS, finding->id);
}

static bool is_id(const char *text) {
    return *text && !text[strspn(text, "0123456789abcdef")];
}

// Some fields become paths, so they must be what spvhound would have written.
static bool check_fields(const char *path, const Finding *finding, Error *error) {
    bool are_aliases_ids = true;
    for (size_t i = 0; i < finding->aliases.count; i++)
        are_aliases_ids &= is_id(finding->aliases.items[i]);
    const char *input = finding->input_name;
    if (*finding->suppression &&
        (strchr(finding->suppression, '/') || strchr(finding->target, '/')))
        return fail(error, "%s: it has no usable \"suppression\"", path);
    const char *lack = !is_id(finding->id) ? "usable \"id\""
                       : !are_aliases_ids  ? "usable \"aliases\""
                       : !text_starts_with(input, "input.") || strchr(input, '/')
                           ? "usable \"input\""
                       : !*finding->target ? "\"target\""
                       : !*finding->build  ? "\"build\""
                       : !*finding->kind   ? "\"kind\""
                       : !*finding->title  ? "\"title\""
                                           : NULL;
    return !lack || fail(error, "%s: it has no %s", path, lack);
}

// spvhound 0.1.0 took a run on an older release for proof of a fix.
static void undo_false_fix(Finding *finding) {
    if (!*finding->fixed_in || !release_is_older(finding->fixed_in, finding->build))
        return;
    member_set(&finding->fixed_in, "");
    if (finding->status == STATUS_FIXED)
        finding->status = STATUS_KNOWN;
    for (size_t i = 0; i < finding->shards.count; i++)
        if (finding->shards.items[i].status == STATUS_FIXED)
            finding->shards.items[i].status = STATUS_KNOWN;
}

// An earlier spvhound did not record when it saw a fix, so the earliest time stands in.
static void date_fix(Finding *finding) {
    if (finding->status == STATUS_FIXED && !*finding->last_fix.time)
        finding_note_fix(finding, finding->fixed_in, "1970-01-01T00:00:00Z");
}

// With `keys` it may lack all other fields, and lacks the input.
static DocumentResult read_fields(const char *folder, const TextList *keys, Finding *finding,
                                  Error *error) {
    Path path = path_join(folder, "finding.json");
    json_t *document;
    DocumentResult result = document_read_fields(path.text, keys, &document, error);
    *finding = finding_from_json(document);
    json_decref(document);
    undo_false_fix(finding);
    date_fix(finding);
    if (result == DOCUMENT_READ &&
        (!check_fields(path.text, finding, error) ||
         (!keys && !file_read(path_join(folder, finding->input_name).text, INPUT_SIZE_MAX,
                              &finding->input, error))))
        result = DOCUMENT_DAMAGED;
    if (result != DOCUMENT_READ)
        finding_free(finding);
    return result;
}

DocumentResult finding_read(const char *folder, Finding *finding, Error *error) {
    return read_fields(folder, NULL, finding, error);
}

bool finding_is_link(const char *path) {
    Path destination = {""};
    return readlink(path, destination.text, sizeof destination.text - 1) > 0 &&
           is_id(destination.text);
}

bool finding_read_if_stored(const char *folder, Finding *finding) {
    *finding = (Finding){0};
    if (!path_exists(folder) || finding_is_link(folder))
        return false;
    Error error;
    bool is_read = finding_read(folder, finding, &error) == DOCUMENT_READ;
    if (!is_read)
        log_verbose("%s", error.text);
    return is_read;
}

static bool write_if_changed(const char *folder, const char *name, Bytes contents, Error *error) {
    Path path = path_join(folder, name);
    Buffer old = {0};
    bool is_same = file_read(path.text, contents.size, &old, error) &&
                   bytes_equal(buffer_bytes(&old), contents);
    buffer_free(&old);
    return is_same || file_write_durably(path.text, contents, error);
}

// finding.json goes last. Until then the old one has a new input with the same fault.
static bool write_files(const char *folder, const Finding *finding, Error *error) {
    Buffer report = {0};
    report_markdown(finding, &report);
    json_t *document = finding_to_json(finding);
    bool written =
        write_if_changed(folder, finding->input_name, buffer_bytes(&finding->input), error) &&
        write_if_changed(folder, "report.md", buffer_bytes(&report), error) &&
        document_write(path_join(folder, "finding.json").text, document, error);
    json_decref(document);
    buffer_free(&report);
    if (written && text_equal(finding->input_name, "input.ll"))
        unlink(path_join(folder, "input.bc").text);
    return written;
}

bool finding_write(const char *folder, const Finding *finding, Error *error) {
    // Another input may still get the id that is an alias here.
    if (finding_is_link(folder))
        unlink(folder);
    if (path_is_folder(folder))
        return write_files(folder, finding, error);
    Path draft = path_unfinished(folder);
    bool written =
        folder_make(draft.text, error) && write_files(draft.text, finding, error) &&
        (rename(draft.text, folder) == 0 || fail_system(error, "make the folder", folder));
    if (!written)
        folder_remove(draft.text);
    return written;
}

bool finding_folders(const char *parent, TextList *folders, Error *error) {
    TextList names = {0};
    bool listed = !path_exists(parent) || folder_list(parent, &names, error);
    for (size_t i = 0; i < names.count; i++) {
        Path folder = path_join(parent, names.items[i]);
        if (path_is_folder(folder.text) && !finding_is_link(folder.text))
            text_list_add(folders, folder.text);
    }
    text_list_free(&names);
    return listed;
}

int finding_compare_importance(const void *left, const void *right) {
    const Finding *a = left, *b = right;
    int order = (int)status_position(a->status) - (int)status_position(b->status);
    order = order ? order : finding_is_regression(b) - finding_is_regression(a);
    order = order ? order : (a->rank > b->rank) - (a->rank < b->rank);
    order = order ? order : strcmp(a->target, b->target);
    order = order ? order : strcmp(a->title, b->title);
    order = order ? order : strcmp(a->id, b->id);
    return order ? order : strcmp(a->suppression, b->suppression);
}

static FindingList read_list(const char *parent, const TextList *keys) {
    FindingList list = {0};
    TextList folders = {0};
    Error error;
    if (!finding_folders(parent, &folders, &error))
        notice("%s; its findings are left out", error.text);
    for (size_t i = 0; i < folders.count; i++) {
        Finding finding;
        DocumentResult result = read_fields(folders.items[i], keys, &finding, &error);
        list.lacks_newer_ones |= result == DOCUMENT_TOO_NEW;
        if (result != DOCUMENT_READ) {
            notice("%s; that finding is left out", error.text);
            continue;
        }
        buffer_free(&finding.input);
        ARRAY_PUSH(list.items, list.count, list.capacity, finding);
    }
    text_list_free(&folders);
    if (list.count)
        qsort(list.items, list.count, sizeof *list.items, finding_compare_importance);
    return list;
}

FindingList finding_list_read(const char *parent) {
    return read_list(parent, NULL);
}

FindingList finding_list_read_briefly(const char *parent) {
    TextList keys = {0};
    finding_field_keys(FIELDS_IN_SUMMARY | FIELDS_FOR_LISTING, &keys);
    FindingList list = read_list(parent, &keys);
    text_list_free(&keys);
    return list;
}

FindingList finding_list_from_json(const json_t *array) {
    FindingList list = {0};
    size_t index;
    const json_t *object;
    json_array_foreach (array, index, object)
        ARRAY_PUSH(list.items, list.count, list.capacity, finding_from_json(object));
    return list;
}

void finding_list_free(FindingList *list) {
    for (size_t i = 0; i < list->count; i++)
        finding_free(&list->items[i]);
    free(list->items);
    *list = (FindingList){0};
}
