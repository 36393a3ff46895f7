// Each regression entry's stock command, given back to `repro --`, shows the same finding.
#include "base/process.h"
#include "harness/options/stock_call.h"
#include "tests/support/program.h"

#include <string.h>

TestSuite(stock_round_trip, .init = enter_scratch_for_speed, .fini = leave_scratch);

static json_t *first_result(const char *arguments) {
    run(1, "spvhound repro --json %s >result.json", arguments);
    return first_of(read_json("result.json"), "results");
}

static json_t *replay(const char *path, json_t *entry, const char *build) {
    Buffer line = {0};
    shell_quote(&line, path_join(path_parent(path).text, field_text(entry, "input")).text);
    buffer_printf(&line, " --target %s", build);
    static const char *const overrides[][2] = {{"environment", "env"}, {"flags", "passes"}};
    for (size_t i = 0; i < 2; i++) {
        if (json_object_get(entry, overrides[i][0])) {
            buffer_printf(&line, " --%s ", overrides[i][1]);
            shell_quote(&line, field_text(entry, overrides[i][0]));
        }
    }
    json_t *result = first_result(path_format("%s --save saved", buffer_text(&line)).text);
    run(0, "mv saved input%s", field_text(result, "extension"));
    buffer_free(&line);
    return result;
}

static bool runs_target(const char *line, const char *target_name) {
    TextList words = {0};
    text_list_split(&words, line, " ");
    Error error;
    const Target *target = stock_call_target(&words, &error);
    text_list_free(&words);
    return target && text_equal(target->name, target_name);
}

// The first line that runs the finding's own tool. Those before it are run, since they make its
// input.
static Path own_command(json_t *result) {
    TextList lines = {0};
    text_list_split(&lines, field_text(json_object_get(result, "stock"), "command"), "\n");
    Path command = {""};
    for (size_t i = 0; !command.text[0] && i < lines.count; i++) {
        char *line = lines.items[i];
        if (text_starts_with(line, "(ulimit ")) {
            *strrchr(line, ')') = '\0';
            line = strchr(line, ';') + 2;
        }
        if (runs_target(line, field_text(result, "target")))
            command = path_format("%.*s", (int)strcspn(line, "#"), line);
        else
            run(0, "%s", line);
    }
    text_list_free(&lines);
    return command;
}

static void check_on_build(const char *path, json_t *entry, const Subject *subject) {
    char name[SUBJECT_NAME_MAX];
    json_t *expected = replay(path, entry, subject_name(subject, name));
    Path command = own_command(expected);
    cr_assert_str_not_empty(command.text, "%s has no command of its own tool", path);
    json_t *result = first_result(path_format("-- %s", command.text).text);
    cr_expect_str_eq(field_text(result, "id"), field_text(expected, "id"), "%s: %s", path,
                     command.text);
    cr_expect_str_eq(field_text(result, "build"), subject->build.version, "%s", command.text);
}

// On each installed build on which it expects a fault. Returns how many those are.
static size_t check_entry(const char *path) {
    json_t *entry = read_json(path), *results = json_object_get(entry, "expected");
    SubjectList builds = {0};
    catalog_builds(catalog_target(field_text(entry, "target")), &builds);
    size_t checked = 0;
    for (size_t i = 0; i < builds.count; i++) {
        if (*field_text(json_object_get(results, builds.items[i].build.version), "id")) {
            check_on_build(path, entry, &builds.items[i]);
            checked++;
        }
    }
    subject_list_free(&builds);
    return checked;
}

static void check_share(size_t share, size_t share_count) {
    TextList paths = {0};
    Error error;
    cr_assert(folder_walk(SOURCE_DIR "/corpus/regression", &paths, &error), "%s", error.text);
    size_t entries = 0, checked = 0;
    for (size_t i = 0; i < paths.count; i++)
        if (text_ends_with(paths.items[i], ".json") && entries++ % share_count == share)
            checked += check_entry(paths.items[i]);
    cr_expect_gt(checked, 0);
    text_list_free(&paths);
}

// In halves, so that two cores share the work.
Test(stock_round_trip, even_entries) {
    check_share(0, 2);
}

Test(stock_round_trip, odd_entries) {
    check_share(1, 2);
}
