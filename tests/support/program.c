#include "tests/support/program.h"

#include "base/clock.h"
#include "base/process.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { COMMAND_CPU_SECONDS = 120, AWAIT_TRIES = 2400 };

static Path scratch;
static json_t *documents;

static void enter(const char *program) {
    Error error;
    cr_assert(folder_make_temporary(&scratch, &error), "%s", error.text);
    cr_assert_eq(chdir(scratch.text), 0);
    cr_assert(folder_make(".bin", &error) && symlink(program, ".bin/spvhound") == 0);
    setenv("PATH", path_format("%s/.bin:%s", scratch.text, getenv("PATH")).text, 1);
    setenv("XDG_CACHE_HOME", path_join(scratch.text, ".cache").text, 1);
    setenv("CASES", SOURCE_DIR "/corpus/regression/cases", 1);
    setenv("UNRULY_LIB", BINARY_DIR "/libunruly.so", 1);
    // A sanitizer's report must not pass for the exit status of a finding.
    setenv("ASAN_OPTIONS", "exitcode=99", 1);
    setenv("UBSAN_OPTIONS", "exitcode=99", 1);
    documents = json_array();
}

void enter_scratch(void) {
    enter(BINARY_DIR "/spvhound-sanitized");
}

void enter_scratch_for_speed(void) {
    enter(BINARY_DIR "/spvhound");
}

void leave_scratch(void) {
    json_decref(documents);
    folder_remove(scratch.text);
}

static ProcessResult run_shell(const char *line) {
    TextList command = {0};
    text_list_split(&command, "bash -e -o pipefail -c", " ");
    text_list_add(&command, line);
    ProcessResult result =
        process_run(&command, &(ProcessLimits){.cpu_seconds = COMMAND_CPU_SECONDS});
    text_list_free(&command);
    return result;
}

const char *run(int status, const char *format, ...) {
    static ProcessResult result;
    char line[4 * PATH_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    buffer_free(&result.output);
    result = run_shell(line);
    cr_assert_eq(result.exit_code, status, "`%s` exited with %d, not %d:\n%.3000s", line,
                 result.exit_code, status, buffer_text(&result.output));
    return buffer_text(&result.output);
}

pid_t start(const char *command) {
    Path line = path_format("exec %s >background.log 2>&1", command);
    pid_t child = process_fork();
    if (child == 0) {
        execlp("bash", "bash", "-c", line.text, NULL);
        _exit(127);
    }
    cr_assert_gt(child, 0);
    return child;
}

void await(const char *condition) {
    for (int tries = 0; tries < AWAIT_TRIES; tries++) {
        ProcessResult result = run_shell(condition);
        buffer_free(&result.output);
        if (result.exit_code == 0)
            return;
        clock_sleep(0.05);
    }
    cr_assert_fail("`%s` never held", condition);
}

json_t *read_json(const char *path) {
    json_t *document;
    Error error;
    cr_assert_eq(document_read(path, &document, &error), DOCUMENT_READ, "%s", error.text);
    json_array_append_new(documents, document);
    return document;
}

json_t *first_of(json_t *object, const char *key) {
    json_t *first = json_array_get(json_object_get(object, key), 0);
    cr_assert_not_null(first, "no \"%s\"", key);
    return first;
}

uint64_t count_of_status(const char *folder, const char *status) {
    json_t *summary = read_json(path_join(folder, "summary.json").text);
    return field_count(json_object_get(summary, "counts"), status);
}

Path finding_of_kind(const char *folder, const char *kind) {
    json_t *findings =
        json_object_get(read_json(path_join(folder, "summary.json").text), "findings");
    size_t index = 0;
    while (index < json_array_size(findings) &&
           !field_is(json_array_get(findings, index), "kind", kind))
        index++;
    cr_assert_lt(index, json_array_size(findings), "%s has no finding of the kind %s", folder,
                 kind);
    return path_format("%s/findings/%s", folder, field_text(json_array_get(findings, index), "id"));
}

json_t *only_finding(const char *folder) {
    json_t *summary = read_json(path_join(folder, "summary.json").text);
    cr_assert_eq(json_array_size(json_object_get(summary, "findings")), 1);
    const char *id = field_text(first_of(summary, "findings"), "id");
    return read_json(path_format("%s/findings/%s/finding.json", folder, id).text);
}

void expect_text(const char *text, const char *part) {
    cr_expect_not_null(strstr(text, part), "no \"%s\" in:\n%.3000s", part, text);
}
