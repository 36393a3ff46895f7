#include "campaign/findings/builds_table.h"

#include "campaign/findings/evidence.h"

#include <string.h>

static SubjectList builds_beside(const Subject *subject) {
    SubjectList builds = {0};
    catalog_builds(subject->target, &builds);
    if (text_equal(subject->build.version, LOCAL_BUILD))
        subject_list_add(&builds, subject);
    return builds;
}

static json_t *make_row(const json_t *result) {
    json_t *row = json_object();
    bool has_fault = *field_text(result, "id");
    const char *detail = field_text(result, has_fault ? "title" : "message");
    field_set_text(row, "build", field_text(result, "build"));
    field_set_text(row, "result", field_text(result, has_fault ? "kind" : "verdict"));
    field_set_text(row, "detail", path_format("%.*s", (int)strcspn(detail, "\n"), detail).text);
    if (has_fault)
        field_set_text(row, "id", field_text(result, "id"));
    return row;
}

static json_t *run_on_build(ToolCache *tools, const Subject *build, const json_t *record,
                            Bytes input) {
    Settings settings;
    TEXT_COPY(settings.environment, field_text(record, "environment"));
    TEXT_COPY(settings.flags, field_text(record, "flags"));
    json_t *result = json_object();
    Error error;
    Observer *observer = tool_cache_observer(tools, build, &error);
    if (observer) {
        const RunResult *run_result = observer_run_with(observer, input, &settings, RUN_FULL);
        const Fault *same = fault_list_find(&run_result->faults, field_text(record, "id"));
        evidence_describe(result, build, run_result,
                          same ? same : fault_list_first(&run_result->faults));
    } else {
        field_set_text(result, "build", build->build.version);
        field_set_text(result, "verdict", verdict_name(VERDICT_UNSUPPORTED));
        field_set_text(result, "message", error.text);
    }
    json_t *row = make_row(result);
    json_decref(result);
    return row;
}

static bool has_assertions(const Subject *build) {
    Error ignored;
    Library *library = library_open(build->build.library, &ignored);
    bool found = library && library_imports_prefix(library, "__assert_fail");
    library_close(library);
    return found;
}

// A build that could not run the input, or could not have asserted, says nothing about a fix.
static bool is_telling(json_t *row, const Subject *build, bool any_asserts) {
    if (*field_text(row, "id"))
        return true;
    if (any_asserts && !has_assertions(build)) {
        const char *detail = field_text(row, "detail");
        field_set_text(
            row, "detail",
            path_format("(no assertions in this build)%s%s", *detail ? " " : "", detail).text);
        return false;
    }
    return !field_is(row, "result", verdict_name(VERDICT_UNSUPPORTED)) &&
           !field_is(row, "result", verdict_name(VERDICT_GATED));
}

// SPIRV-Tools' words for an opcode or an enumerant that is newer than the build.
static bool cannot_parse(const json_t *row) {
    const char *detail = field_text(row, "detail");
    return text_starts_with(detail, "Invalid ") &&
           text_contains_any(detail, (const char *[]){" operand: ", "opcode", "Opcode",
                                                      "Invalid capability", NULL});
}

static Path describe_change(const json_t *older, const json_t *newer) {
    const char *since = field_text(newer, "build");
    if (*field_text(older, "id"))
        return path_format("fixed since %s", since);
    if (cannot_parse(older))
        return path_format("regression since %s, or as old as a feature that %s lacks", since,
                           field_text(older, "build"));
    return path_format("regression since %s", since);
}

// The newest change between a faulty release and a sound one.
static Path conclude(json_t *rows, const SubjectList *builds) {
    size_t index;
    json_t *row, *newer = NULL;
    bool any_asserts = false;
    json_array_foreach (rows, index, row)
        any_asserts |= field_is(row, "result", verdict_name(VERDICT_ASSERTION));
    Path conclusion = {""};
    json_array_foreach (rows, index, row) {
        if (!is_telling(row, &builds->items[index], any_asserts) ||
            !catalog_is_release(field_text(row, "build")))
            continue;
        bool is_faulty = *field_text(row, "id");
        if (newer && !conclusion.text[0] && is_faulty != (*field_text(newer, "id") != '\0'))
            conclusion = describe_change(row, newer);
        newer = row;
    }
    return conclusion;
}

void builds_table_add(json_t *record, ToolCache *tools, const Subject *subject, Bytes input) {
    SubjectList builds = builds_beside(subject);
    json_t *rows = json_array();
    for (size_t i = 0; i < builds.count; i++)
        json_array_append_new(rows, subject_equal(&builds.items[i], subject)
                                        ? make_row(record)
                                        : run_on_build(tools, &builds.items[i], record, input));
    json_object_set_new(record, "builds", rows);
    field_set_text(record, "builds_conclusion", conclude(rows, &builds).text);
    subject_list_free(&builds);
}

bool builds_table_is_current(const json_t *record, const Subject *subject) {
    SubjectList builds = builds_beside(subject);
    const json_t *rows = json_object_get(record, "builds");
    bool is_current = json_array_size(rows) == builds.count;
    for (size_t i = 0; is_current && i < builds.count; i++)
        is_current = field_is(json_array_get(rows, i), "build", builds.items[i].build.version);
    subject_list_free(&builds);
    return is_current;
}
