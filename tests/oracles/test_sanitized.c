// scripts/build-sanitized on a small library with planted faults, and what the harness makes of it.
#include "base/process.h"
#include "tests/oracles/judge.h"

#include <stdlib.h>

#define PLANTED SOURCE_DIR "/tests/oracles/planted"

typedef enum { READ_PAST_END, ADD_TOO_MUCH, INSIST, LOOP } Action;

static ProcessResult build_sanitized(const char *const *arguments) {
    TextList command = {0};
    text_list_add(&command, SOURCE_DIR "/scripts/build-sanitized");
    for (; *arguments; arguments++)
        text_list_add(&command, *arguments);
    ProcessResult result = process_run(&command, &(ProcessLimits){.cpu_seconds = 60});
    text_list_free(&command);
    return result;
}

static Buffer planted_input(Action action, uint32_t argument) {
    Buffer input = {0};
    buffer_append(&input, (uint32_t[]){action, argument}, 2 * sizeof argument);
    return input;
}

static Judged judge_planted(Action action, uint32_t argument) {
    return judge_input("val@planted", planted_input(action, argument), "");
}

// The title ends with the file and the line that holds `mark`.
static void expect_place(const Judged *judged, const char *mark) {
    Buffer source = {0};
    Error error;
    cr_assert(file_read(PLANTED "/validator.c", 1 << 20, &source, &error));
    const char *marked = strstr(buffer_text(&source), mark);
    unsigned line = 1;
    for (const char *at = buffer_text(&source); at < marked; at++)
        line += *at == '\n';
    char place[32];
    TEXT_FORMAT(place, "(validator.c:%u)", line);
    expect_contains(judged->fault.title, place);
    buffer_free(&source);
}

static void expect_sanitizer_reports(void) {
    Judged overflow = judge_planted(READ_PAST_END, 2);
    expect_finding(overflow, "sanitizer");
    expect_place(&overflow, "planted: overflow");
    cr_expect_str_eq(overflow.fault.signature, "heap-buffer-overflow | read_past_end");
    Judged further = judge_planted(READ_PAST_END, 3);
    cr_expect_str_eq(further.fault.id, overflow.fault.id);

    Judged undefined = judge_planted(ADD_TOO_MUCH, 7);
    expect_finding(undefined, "sanitizer");
    expect_place(&undefined, "planted: undefined");
    cr_expect_str_eq(undefined.fault.signature, "signed integer overflow | add_too_much");

    Judged harmless = judge_planted(READ_PAST_END, 1);
    expect_no_finding(harmless);
}

static void expect_assertions(void) {
    Judged one = judge_planted(INSIST, 1);
    Judged two = judge_planted(INSIST, 2);
    expect_finding(one, "assertion");
    expect_finding(two, "assertion");
    cr_expect_str_neq(one.fault.id, two.fault.id);
    Judged in_accessor = judge_planted(INSIST, 10);
    cr_expect_str_eq(in_accessor.fault.signature, "value < 10 | get_digit | insist");
}

static size_t fresh_features(Runner *runner, Action action, uint32_t argument) {
    Buffer input = planted_input(action, argument);
    runner_run(runner, &(ToolRequest){.input = buffer_bytes(&input)}, RUN_QUICK);
    buffer_free(&input);
    return coverage_fresh(runner_coverage(runner)).count;
}

// Breakpoints could not tell a longer loop from a shorter one.
static void expect_own_counters(void) {
    Subject subject = require_subject("val@planted");
    Error error;
    Runner *runner = runner_open(&subject, true, &error);
    cr_assert(runner, "%s", error.text);
    cr_expect_gt(fresh_features(runner, LOOP, 5), 0);
    cr_expect_eq(fresh_features(runner, LOOP, 5), 0);
    cr_expect_gt(fresh_features(runner, LOOP, 50), 0);
    cr_expect_gt(fresh_features(runner, READ_PAST_END, 2), 0, "a crash loses its coverage");
    cr_expect_eq(fresh_features(runner, LOOP, 50), 0);
    runner_close(runner);
}

// One test, since the build is the slow part.
Test(sanitized, a_checkout_becomes_a_build_with_reports_assertions_and_counters) {
    Path folder;
    Error error;
    cr_assert(folder_make_temporary(&folder, &error), "%s", error.text);
    setenv("SPVHOUND_TOOLS", path_join(folder.text, "tools").text, 1);
    Path work = path_join(folder.text, "work");
    const char *source = PLANTED;
    ProcessResult result = build_sanitized((const char *[]){
        "--name", "planted", "--source", source, "--work", work.text, "--jobs", "1", NULL});
    cr_assert_eq(result.exit_code, 0, "%s", buffer_text(&result.output));
    buffer_free(&result.output);

    expect_sanitizer_reports();
    expect_assertions();
    expect_own_counters();
    folder_remove(folder.text);
}

Test(sanitized, bad_arguments_are_named) {
    static const char *const cases[][3] = {
        {"--name", "2026.4", "use a letter"},
        {"--name", "a/b", "use a letter"},
        {"--jobs", "0", "not a positive number"},
        {"--source", SOURCE_DIR, "not a checkout of SPIRV-Tools"},
        {"--headers", SOURCE_DIR, "holds no include/spirv"},
        {"--work", NULL, "needs a value"},
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        ProcessResult result =
            build_sanitized((const char *[]){cases[index][0], cases[index][1], NULL});
        cr_expect_eq(result.exit_code, 2);
        expect_contains(buffer_text(&result.output), cases[index][2]);
        buffer_free(&result.output);
    }
}
