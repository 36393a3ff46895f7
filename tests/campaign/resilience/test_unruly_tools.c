#include "harness/builds/user_build.h"
#include "harness/exec/runner.h"
#include "tests/support/program.h"

#include <stdlib.h>

TestSuite(unruly_tools, .init = enter_scratch_for_speed, .fini = leave_scratch);

// Asserts that the campaign gets through all its runs, and returns its figures.
static json_t *fuzz_with_habit(const char *habit, unsigned runs) {
    const char *text = run(0,
                           "ulimit -c unlimited || true; UNRULY=%s spvhound fuzz --lib $UNRULY_LIB "
                           "--seeds $CASES/null-matrix.spvasm --no-default-seeds --runs %u -j1 "
                           "--seed 1 --reduce-time 0 --out out | wc -c",
                           habit, runs);
    cr_expect_lt(strtol(text, NULL, 10), 2000, "the tool's output reached the terminal");
    cr_expect_str_eq(run(0, "ls"), "out\n", "a core file is left");
    json_t *figures = first_of(read_json("out/summary.json"), "targets");
    cr_assert_eq(field_count(figures, "runs"), runs);
    cr_assert_eq(field_count(figures, "jobs_lost"), 0);
    return figures;
}

static size_t finding_count(void) {
    return json_array_size(json_object_get(read_json("out/summary.json"), "findings"));
}

Test(unruly_tools, a_hang_is_a_finding) {
    fuzz_with_habit("spin", 40);
    cr_expect_eq(finding_count(), 1);
    finding_of_kind("out", "timeout");
}

Test(unruly_tools, a_hang_is_reduced_although_one_run_is_interrupted_elsewhere) {
    expect_text(run(0,
                    "(printf '\\x03\\x02\\x23\\x07'; head -c 156 /dev/zero) >hang.spv; "
                    "UNRULY=spin-in-turns spvhound reduce hang.spv --lib $UNRULY_LIB -o small.spv"),
                "Hang in spin ");
    cr_expect_lt(strtol(run(0, "wc -c <small.spv"), NULL, 10), 160);
    cr_expect_str_eq(run(0, "cat long-runs"), "...");
}

Test(unruly_tools, runaway_recursion_is_one_finding) {
    cr_expect_gt(field_count(fuzz_with_habit("recurse", 100), "crashes"), 1);
    cr_expect_eq(finding_count(), 1);
    finding_of_kind("out", "stack-overflow");
}

static void expect_site_on_thread(const char *habit, const char *kind, const char *function) {
    setenv("UNRULY_THREAD", "1", 1);
    fuzz_with_habit(habit, 40);
    Path finding = path_join(finding_of_kind("out", kind).text, "finding.json");
    expect_text(field_text(read_json(finding.text), "title"), function);
}

Test(unruly_tools, a_crash_on_another_thread_has_its_stack) {
    expect_site_on_thread("crash", "signal", "in write_through_null");
}

Test(unruly_tools, so_has_an_overflow_of_that_stack) {
    expect_site_on_thread("recurse", "stack-overflow", "in recurse");
}

Test(unruly_tools, and_a_hang_there) {
    expect_site_on_thread("spin", "timeout", "in spin");
}

Test(unruly_tools, a_leak_is_no_finding_and_never_adds_up_to_one) {
    cr_expect_eq(field_count(fuzz_with_habit("leak", 1500), "crashes"), 0);
    cr_expect_eq(finding_count(), 0);
}

Test(unruly_tools, a_flood_of_output_is_no_finding) {
    cr_expect_eq(field_count(fuzz_with_habit("flood", 200), "crashes"), 0);
}

Test(unruly_tools, exit_is_a_rejection) {
    cr_expect_eq(field_count(fuzz_with_habit("exit", 1000), "crashes"), 0);
}

Test(unruly_tools, so_is_an_exit_that_runs_no_handlers) {
    cr_expect_eq(field_count(fuzz_with_habit("vanish", 200), "crashes"), 0);
}

static Verdict run_words(Runner *runner, size_t count) {
    static const uint32_t words[16] = {0x07230203};
    ToolRequest request = {.input = {(const uint8_t *)words, count * sizeof *words}};
    return runner_run(runner, &request, RUN_QUICK)->verdict;
}

Test(unruly_tools, a_worker_that_has_damaged_itself_without_a_crash_does_not_last) {
    enum { DAMAGING = 8, HARMLESS = 9, REFUSALS_MAX = 5000 };
    setenv("UNRULY", "damage", 1);
    Subject subject;
    Error error;
    cr_assert(user_build_open(NULL, getenv("UNRULY_LIB"), &subject, &error), "%s", error.text);
    Runner *runner = runner_open(&subject, false, &error);
    cr_assert(runner, "%s", error.text);
    run_words(runner, DAMAGING);
    unsigned refusals = 0;
    while (refusals < REFUSALS_MAX && run_words(runner, HARMLESS) != VERDICT_ACCEPTED)
        refusals++;
    cr_expect(refusals > 0 && refusals < REFUSALS_MAX, "%u", refusals);
    runner_close(runner);
}
