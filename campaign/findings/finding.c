#include "campaign/findings/finding.h"

#include "base/log.h"
#include "campaign/report/markdown.h"
#include "campaign/shard.h"
#include "harness/input/input.h"

#include <string.h>
#include <unistd.h>

// The id and the input's name become paths, so they must be what spvhound would have written.
static bool check_record(const char *path, const json_t *record, Error *error) {
    const char *id = field_text(record, "id"), *input = field_text(record, "input");
    if (!*id || id[strspn(id, "0123456789abcdef")])
        return fail(error, "%s: it has no usable \"id\"", path);
    if (!text_starts_with(input, "input.") || strchr(input, '/'))
        return fail(error, "%s: it has no usable \"input\"", path);
    static const char *const required[] = {"target", "build", "kind", "title", NULL};
    for (const char *const *key = required; *key; key++)
        if (!*field_text(record, *key))
            return fail(error, "%s: it has no \"%s\"", path, *key);
    return true;
}

DocumentResult finding_read(const char *folder, Finding *finding, Error *error) {
    *finding = (Finding){0};
    Path path = path_join(folder, "finding.json");
    DocumentResult result = document_read(path.text, &finding->record, error);
    if (result == DOCUMENT_READ &&
        (!check_record(path.text, finding->record, error) ||
         !file_read(path_join(folder, field_text(finding->record, "input")).text, INPUT_SIZE_MAX,
                    &finding->input, error)))
        result = DOCUMENT_DAMAGED;
    if (result != DOCUMENT_READ)
        finding_free(finding);
    return result;
}

static bool write_if_changed(const char *folder, const char *name, Bytes contents, Error *error) {
    Path path = path_join(folder, name);
    Buffer old = {0};
    bool is_same = file_read(path.text, contents.size, &old, error) &&
                   bytes_equal(buffer_bytes(&old), contents);
    buffer_free(&old);
    return is_same || file_write_durably(path.text, contents, error);
}

// The record goes last. Until then the old record has a new input with the same fault.
static bool write_files(const char *folder, const Finding *finding, Error *error) {
    const char *input = field_text(finding->record, "input");
    Buffer report = {0};
    report_markdown(finding->record, &report);
    bool written = write_if_changed(folder, input, buffer_bytes(&finding->input), error) &&
                   write_if_changed(folder, "report.md", buffer_bytes(&report), error) &&
                   document_write(path_join(folder, "finding.json").text, finding->record, error);
    buffer_free(&report);
    if (written && text_equal(input, "input.ll"))
        unlink(path_join(folder, "input.bc").text);
    return written;
}

bool finding_write(const char *findings_folder, const Finding *finding, Error *error) {
    Path folder = path_join(findings_folder, field_text(finding->record, "id"));
    if (path_is_folder(folder.text))
        return write_files(folder.text, finding, error);
    Path draft = path_unfinished(folder.text);
    bool written = folder_make(draft.text, error) && write_files(draft.text, finding, error) &&
                   (rename(draft.text, folder.text) == 0 ||
                    fail_system(error, "make the folder", folder.text));
    if (!written)
        folder_remove(draft.text);
    return written;
}

void finding_free(Finding *finding) {
    json_decref(finding->record);
    buffer_free(&finding->input);
    finding->record = NULL;
}

void finding_take_evidence(Finding *finding, const Subject *subject, const RunResult *run_result,
                           const Fault *fault) {
    Bytes input = run_result->observation.input;
    if (input.data != finding->input.data)
        buffer_assign(&finding->input, input);
    json_t *record = finding->record;
    Language language = subject->target->language;
    evidence_describe(record, subject, run_result, fault);
    field_set_text(record, "input", path_format("input%s", input_extension(language, input)).text);
    field_set_text(record, "reproducibility", "unchecked");
    field_set_flag(record, "reduced", false);
    json_object_del(record, "builds");
    json_object_del(record, "builds_conclusion");
    StockScript script = stock_script(subject, run_result, fault, field_text(record, "input"));
    evidence_add_stock(record, &script, false);
    stock_script_free(&script);
    evidence_add_text(record, language, input);
}

void finding_add_hits(Finding *finding, const char *shard_id, uint64_t hits) {
    json_t *record = finding->record;
    json_t *own = field_object(field_object(record, "shards"), shard_id);
    field_set_count(own, "hits", field_count(own, "hits") + hits);
    field_set_text(own, "status", field_text(record, "status"));
    field_set_now(own, "checked");
    field_set_count(record, "hits", field_count(record, "hits") + hits);
}

void finding_set_status(Finding *finding, const char *status) {
    field_set_text(finding->record, "status", status);
    const char *id;
    json_t *shard;
    json_object_foreach (field_object(finding->record, "shards"), id, shard) {
        field_set_text(shard, "status", status);
        field_set_now(shard, "checked");
    }
}

const Fault *finding_fault_in(const Finding *finding, const RunResult *run_result) {
    return fault_list_find(&run_result->faults, field_text(finding->record, "id"));
}

bool finding_is_hang(const Finding *finding) {
    return field_is(finding->record, "kind", verdict_name(VERDICT_TIMEOUT));
}

bool finding_subject(const json_t *record, Subject *subject, Error *error) {
    const Target *target = catalog_target(field_text(record, "target"));
    if (target && field_is(record, "build", LOCAL_BUILD))
        return catalog_from_library(target, field_text(record, "library"), subject, error);
    Path name = path_format("%s@%s", field_text(record, "target"), field_text(record, "build"));
    return catalog_find(name.text, subject, error);
}

json_t *finding_list(const char *campaign_folder) {
    Path folder = shard_findings_folder(campaign_folder);
    json_t *records = json_array();
    TextList names = {0};
    Error error;
    folder_list(folder.text, &names, &error);
    for (size_t i = 0; i < names.count; i++) {
        Finding finding;
        Path path = path_join(folder.text, names.items[i]);
        if (!path_is_folder(path.text))
            continue;
        if (finding_read(path.text, &finding, &error) == DOCUMENT_READ)
            json_array_append(records, finding.record);
        else
            notice("%s; that finding is left out", error.text);
        finding_free(&finding);
    }
    text_list_free(&names);
    document_sort(records, finding_compare);
    return records;
}

static int importance(const json_t *record) {
    enum { PAST_ALL_RANKS = 100 };
    int standing = field_is(record, "status", STATUS_FIXED)   ? 2
                   : field_is(record, "status", STATUS_FLAKY) ? 1
                                                              : 0;
    return standing * PAST_ALL_RANKS + (int)(field_count(record, "rank") % PAST_ALL_RANKS);
}

int finding_compare(const json_t *left, const json_t *right) {
    int order = importance(left) - importance(right);
    static const char *const keys[] = {"target", "title", "id", NULL};
    for (const char *const *key = keys; !order && *key; key++)
        order = strcmp(field_text(left, *key), field_text(right, *key));
    return order;
}
