// The page is the files in campaign/report/ and the campaign's data as JSON. Its script puts text
// into the page only as text nodes.
#include "campaign/report/html.h"

#include "base/log.h"
#include "campaign/groups/group.h"
#include "campaign/report/function_coverage.h"
#include "campaign/shard.h"
#include "harness/builds/resources.h"

#include <stdlib.h>
#include <string.h>

enum { PART_SIZE_MAX = 1 << 20 };

// Rows of name, blocks reached, blocks, rules reached and rules.
static json_t *tally_functions(json_t *functions) {
    json_t *rows = json_array(), *marks;
    const char *name;
    json_object_foreach (functions, name, marks) {
        CoverageTally tally = {0};
        function_coverage_tally(field_text(functions, name), &tally);
        json_array_append_new(rows, json_pack("[s,i,i,i,i]", name, (int)tally.blocks,
                                              (int)tally.block_count, (int)tally.rules,
                                              (int)tally.rule_count));
    }
    return rows;
}

// NULL, with a notice, if it is there and cannot be read.
static json_t *read_if_there(const char *path) {
    json_t *document = NULL;
    Error error;
    if (path_exists(path) && document_read(path, &document, &error) != DOCUMENT_READ)
        notice("%s; it is left out of the report", error.text);
    return document;
}

static json_t *describe_findings(const FindingList *findings) {
    json_t *array = json_array();
    FOR_EACH_FINDING (finding, findings) {
        json_t *object = finding_to_json(finding);
        field_set_text(object, "folder", finding_place(finding).text);
        json_array_append_new(array, object);
    }
    return array;
}

static json_t *gather(const char *folder, const json_t *given_summary) {
    json_t *data = json_object(), *coverage = field_object(data, "coverage");
    json_t *summary = given_summary ? json_deep_copy(given_summary)
                                    : read_if_there(shard_summary_path(folder).text);
    json_object_del(summary, "findings");
    field_set_count(data, "shard_count", json_object_size(json_object_get(summary, "shards")));
    json_object_del(summary, "shards");
    json_object_set_new(data, "summary", summary ? summary : json_object());
    GroupList groups = group_list_read(folder);
    FindingList examples = finding_list_read(shard_suppressed_folder(folder).text);
    json_object_set_new(data, "findings", describe_findings(&groups.findings));
    json_object_set_new(data, "suppressed", describe_findings(&examples));
    group_list_free(&groups);
    finding_list_free(&examples);
    TextList names = {0};
    Error error;
    if (!folder_list(shard_coverage_folder(folder).text, &names, &error))
        log_verbose("%s; the report has no coverage", error.text);
    for (size_t i = 0; i < names.count; i++) {
        json_t *file =
            read_if_there(path_join(shard_coverage_folder(folder).text, names.items[i]).text);
        if (file)
            json_object_set_new(
                coverage,
                path_format("%s@%s", field_text(file, "target"), field_text(file, "build")).text,
                tally_functions(json_object_get(file, "functions")));
        json_decref(file);
    }
    text_list_free(&names);
    return data;
}

// With no "<" in it, nothing in the data can end its element or open a comment.
static void append_data(Buffer *page, const char *folder, const json_t *summary) {
    json_t *data = gather(folder, summary);
    char *text = json_dumps(data, JSON_COMPACT | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(12));
    for (const char *at = text; at && *at;) {
        size_t plain = strcspn(at, "<>&");
        buffer_append(page, at, plain);
        at += plain;
        if (*at)
            buffer_printf(page, "\\u%04x", (unsigned)*at++);
    }
    free(text);
    json_decref(data);
}

static bool read_part(const char *name, Buffer *contents, Error *error) {
    return file_read(resource_path(path_join("report", name).text).text, PART_SIZE_MAX, contents,
                     error);
}

// In page.html, {{data}} stands for the data and {{NAME}} for the file of that name.
bool report_html_write(const char *folder, const json_t *summary, const char *path, Error *error) {
    Buffer template = {0}, part = {0}, page = {0};
    bool done = read_part("page.html", &template, error);
    const char *at = buffer_text(&template);
    for (const char *open, *close;
         done && (open = strstr(at, "{{")) && (close = strstr(open, "}}")); at = close + 2) {
        buffer_append(&page, at, (size_t)(open - at));
        Path name = path_format("%.*s", (int)(close - open - 2), open + 2);
        if (text_equal(name.text, "data"))
            append_data(&page, folder, summary);
        else if ((done = read_part(name.text, &part, error)))
            buffer_append(&page, part.data, part.size);
    }
    buffer_append_text(&page, at);
    done = done && file_write(path, buffer_bytes(&page), error);
    buffer_free(&template);
    buffer_free(&part);
    buffer_free(&page);
    return done;
}
