#include "campaign/report/page_data.h"

#include "base/log.h"
#include "campaign/groups/group.h"
#include "campaign/report/function_coverage.h"
#include "campaign/shard.h"
#include "harness/builds/catalog.h"
#include "harness/builds/resources.h"
#include "harness/exec/runner.h"
#include "harness/export/test_style.h"

#include <stdlib.h>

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

static json_t *describe_coverage(const char *folder) {
    json_t *coverage = json_object();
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
    return coverage;
}

static void add_input_hex(json_t *object, const char *path) {
    static const char digits[] = "0123456789abcdef";
    Buffer input = {0}, hex = {0};
    Error error;
    if (file_read(path, INPUT_SIZE_MAX, &input, &error)) {
        for (const uint8_t *byte = input.data; byte < input.data + input.size; byte++)
            buffer_append(&hex, (char[]){digits[*byte >> 4], digits[*byte & 15]}, 2);
        json_object_set_new(object, "input_hex", json_string(buffer_text(&hex)));
    } else {
        notice("%s; the report lacks that input", error.text);
    }
    buffer_free(&input);
    buffer_free(&hex);
}

static json_t *describe_finding(const char *folder, const Finding *finding) {
    json_t *object = finding_to_json(finding);
    json_object_del(object, "shards");
    json_object_del(object, "group_members");
    Path place = finding_place(finding);
    field_set_text(object, "folder", place.text);
    if (finding->text_form != TEXT_FORM_SOURCE)
        add_input_hex(object,
                      path_format("%s/%s/%s", folder, place.text, finding->input_name).text);
    return object;
}

static json_t *describe_groups(const char *folder) {
    GroupList groups = group_list_read(folder);
    json_t *array = json_array();
    FOR_EACH_GROUP (group, &groups) {
        json_t *object = json_object();
        field_set_text(object, "status", status_name(group->status));
        field_set_count(object, "hits", group->hits);
        field_set_flag(object, "marked", group_is_marked(group));
        const Target *target = catalog_target(group->leader->target);
        field_set_flag(object, "exportable", target && test_style_of(target));
        FOR_EACH_MEMBER_OF (member, group)
            json_array_append_new(field_array(object, "members"), describe_finding(folder, member));
        json_array_append_new(array, object);
    }
    group_list_free(&groups);
    return array;
}

static json_t *describe_suppressed(const char *folder) {
    FindingList examples = finding_list_read(shard_suppressed_folder(folder).text);
    json_t *array = json_array();
    FOR_EACH_FINDING (example, &examples)
        json_array_append_new(array, describe_finding(folder, example));
    finding_list_free(&examples);
    return array;
}

static void add_summary(json_t *data, const char *folder, const json_t *given) {
    json_t *summary =
        given ? json_deep_copy(given) : read_if_there(shard_summary_path(folder).text);
    // The writer that gives its summary still holds the folder, and is about to finish.
    field_set_flag(data, "unfinished", !given && shard_is_unfinished(folder));
    field_set_count(data, "shard_count", json_object_size(json_object_get(summary, "shards")));
    json_object_del(summary, "shards");
    json_object_del(summary, "findings");
    json_object_set_new(data, "summary", summary ? summary : json_object());
}

json_t *page_data(const char *folder, const json_t *summary, const char *page) {
    json_t *data = json_object();
    field_set_text(data, "program", resource_program().text);
    // A page in the folder goes by its own address, so that the two can move together.
    Path real;
    if (!path_is_same(path_parent(page).text, folder) && realpath(folder, real.text))
        field_set_text(data, "folder", real.text);
    add_summary(data, folder, summary);
    json_object_set_new(data, "groups", describe_groups(folder));
    json_object_set_new(data, "suppressed", describe_suppressed(folder));
    json_object_set_new(data, "coverage", describe_coverage(folder));
    return data;
}
