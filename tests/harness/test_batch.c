#include "base/memory.h"
#include "tests/support/tools.h"

#include <criterion/criterion.h>

enum { VALID, INVALID, OTHER, INPUT_COUNT };

static Runner *runner;
static Buffer inputs[INPUT_COUNT];
static ToolRequest requests[INPUT_COUNT];
static const Settings ordinary;

static void open_validator(void) {
    static const char *const texts[] = {
        [VALID] = "OpCapability Linkage\nOpCapability Shader\nOpMemoryModel Logical GLSL450",
        [INVALID] = "OpCapability Shader\nOpMemoryModel Logical GLSL450\n%1 = OpTypeInt 64 0",
        [OTHER] = "OpCapability Shader"};
    Subject subject = require_subject("val");
    Error error;
    cr_assert_not_null(runner = runner_open(&subject, true, &error), "%s", error.text);
    for (size_t i = 0; i < INPUT_COUNT; i++) {
        inputs[i] = assemble(texts[i]);
        requests[i] = (ToolRequest){.input = buffer_bytes(&inputs[i]), .settings = &ordinary};
    }
}

static void close_validator(void) {
    runner_close(runner);
    for (size_t i = 0; i < INPUT_COUNT; i++)
        buffer_free(&inputs[i]);
}

TestSuite(batch, .init = open_validator, .fini = close_validator);

static const Outcome *run(size_t input) {
    return runner_run(runner, &requests[input], RUN_QUICK);
}

Test(batch, gives_the_real_answers_once_without_the_tool) {
    char message[TOOL_MESSAGE_MAX];
    TEXT_COPY(message, run(INVALID)->message);
    for (size_t i = 0; i < 2 * (size_t)INPUT_COUNT; i++)
        run(i % INPUT_COUNT);
    runner_run_batch(runner, requests, INPUT_COUNT);
    double seconds = runner_tool_seconds(runner);
    cr_assert_eq(run(VALID)->verdict, VERDICT_ACCEPTED);
    const Outcome *outcome = run(INVALID);
    cr_assert_str_eq(outcome->message, message);
    cr_assert_eq(outcome->position, 3);
    cr_assert_eq(runner_tool_seconds(runner), seconds);
    run(VALID);
    cr_assert_neq(runner_tool_seconds(runner), seconds);
}

Test(batch, leaves_new_code_to_the_run_of_the_input_that_reaches_it) {
    run(VALID);
    run(VALID);
    runner_run_batch(runner, requests, 2);
    run(VALID);
    cr_assert_eq(coverage_fresh(runner_coverage(runner)).count, 0);
    run(INVALID);
    cr_assert_gt(coverage_fresh(runner_coverage(runner)).count, 0);
}

Test(batch, does_not_answer_for_other_settings) {
    run(VALID);
    runner_run_batch(runner, requests, 1);
    static const Settings opencl = {.environment = "opencl2.2"};
    requests[VALID].settings = &opencl;
    cr_assert_eq(run(VALID)->verdict, VERDICT_REJECTED);
}
