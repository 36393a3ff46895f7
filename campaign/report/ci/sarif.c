// SARIF 2.1.0, with a result for each new group. The numbers are sections of its specification.
#include "campaign/report/ci/job_result.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define SCHEMA                                                                                     \
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
#define SOURCE_ROOT "SRCROOT"

// Braces would be placeholders (3.11.5), and "](" would make a link (3.11.6).
static json_t *message_of(const char *text) {
    Buffer plain = {0};
    for (const char *at = text; *at; at++) {
        buffer_append(&plain, at, 1);
        if (*at == '{' || *at == '}')
            buffer_append(&plain, at, 1);
        else if (text_starts_with(at, "]("))
            buffer_append_text(&plain, " ");
    }
    json_t *message = json_pack("{s:o}", "text", document_text(buffer_text(&plain)));
    buffer_free(&plain);
    return message;
}

static json_t *uri_of(const char *path) {
    Buffer uri = {0};
    buffer_append_text(&uri, *path == '/' ? "file://" : "");
    for (const unsigned char *at = (const unsigned char *)path; *at; at++) {
        if (isalnum(*at) || strchr("/-._~", *at))
            buffer_append(&uri, at, 1);
        else
            buffer_printf(&uri, "%%%02X", *at);
    }
    json_t *text = json_string(buffer_text(&uri));
    buffer_free(&uri);
    return text;
}

static json_t *location_of(const JobResult *result, const SourceLine *line) {
    Path path = job_result_source_path(result, line);
    json_t *location =
        json_pack("{s:{s:{s:o, s:s*}, s:{s:I}}}", "physicalLocation", "artifactLocation", "uri",
                  uri_of(path.text), "uriBaseId", *path.text == '/' ? NULL : SOURCE_ROOT, "region",
                  "startLine", (json_int_t)(line->line ? line->line : 1));
    if (*line->function)
        json_object_set_new(
            location, "logicalLocations",
            json_pack("[{s:s, s:s}]", "fullyQualifiedName", line->function, "kind", "function"));
    return location;
}

static json_t *location_of_input(const JobResult *result, const Finding *finding) {
    Path folder, place = finding_place(finding);
    if (!realpath(result->folder, folder.text))
        folder = path_format("%s", result->folder);
    Path input = path_format("%s/%s/%s", folder.text, place.text, finding->input_name);
    return location_of(result, &(SourceLine){.function = "", .file = input.text});
}

static json_t *stack_of(const JobResult *result, const Finding *finding) {
    json_t *frames = json_array();
    for (size_t i = 0; i < finding->source_lines.count; i++)
        json_array_append_new(
            frames,
            json_pack("{s:o}", "location", location_of(result, &finding->source_lines.items[i])));
    return json_pack("{s:o}", "frames", frames);
}

// A kind of finding is a rule.
static size_t rule_index(json_t *rules, const char *kind) {
    size_t index = 0;
    while (index < json_array_size(rules) && !field_is(json_array_get(rules, index), "id", kind))
        index++;
    if (index == json_array_size(rules))
        json_array_append_new(
            rules, json_pack("{s:s, s:o}", "id", kind, "shortDescription",
                             message_of(path_format("Found by fuzzing: %s", kind).text)));
    return index;
}

static json_t *describe(const Finding *leader) {
    Buffer text = {0};
    buffer_printf(&text, "%s\n\n%s\n\nThe input and a report are in %s of the campaign folder.",
                  leader->title, leader->detail, finding_place(leader).text);
    if (*leader->stock.command)
        buffer_printf(&text, " To reproduce it there:\n\n%s", leader->stock.command);
    json_t *message = message_of(buffer_text(&text));
    buffer_free(&text);
    return message;
}

static json_t *result_of(const JobResult *result, const Group *group, json_t *rules) {
    const Finding *leader = group->leader;
    // Code scanning refuses a result that has no location.
    const SourceLine *place = job_result_place(result, group);
    json_t *location = place ? location_of(result, place) : location_of_input(result, leader);
    json_t *entry =
        json_pack("{s:s, s:I, s:s, s:o, s:[o], s:{s:s}, s:o}", "ruleId", leader->kind, "ruleIndex",
                  (json_int_t)rule_index(rules, leader->kind), "level",
                  group_fails_job(group, result->failing_rank) ? "error" : "warning", "message",
                  describe(leader), "locations", location, "partialFingerprints", "spvhoundId/v1",
                  leader->id, "properties", finding_fields_to_json(leader, FIELDS_IN_SUMMARY));
    if (place)
        json_object_set_new(entry, "stacks",
                            json_pack("[o]", stack_of(result, group_member_with_source(group))));
    return entry;
}

static json_t *invocation_of(const JobResult *result) {
    json_t *notifications = json_array();
    for (size_t i = 0; i < result->problems.count; i++)
        json_array_append_new(notifications, json_pack("{s:s, s:o}", "level", "error", "message",
                                                       message_of(result->problems.items[i])));
    return json_pack("{s:b, s:o}", "executionSuccessful", !result->problems.count,
                     "toolExecutionNotifications", notifications);
}

bool report_sarif_write(const JobResult *result, const char *path, Error *error) {
    json_t *rules = json_array(), *results = json_array();
    FOR_EACH_GROUP (group, &result->groups)
        if (group_is_news(group))
            json_array_append_new(results, result_of(result, group, rules));
    const char *source = result->source.text;
    Path root = path_format("%s%s", source, text_ends_with(source, "/") ? "" : "/");
    json_t *run = json_pack("{s:{s:{s:s, s:s, s:o}}, s:[o], s:{s:{s:o}}, s:o}", "tool", "driver",
                            "name", "spvhound", "version", SPVHOUND_VERSION, "rules", rules,
                            "invocations", invocation_of(result), "originalUriBaseIds", SOURCE_ROOT,
                            "uri", uri_of(root.text), "results", results);
    json_t *log =
        json_pack("{s:s, s:s, s:[o]}", "$schema", SCHEMA, "version", "2.1.0", "runs", run);
    bool written = document_write(path, log, error);
    json_decref(log);
    return written;
}
