// The comparisons of an instrumented build, on tests/support/guarded.
#include "base/memory.h"
#include "tests/engine/driver.h"
#include "tests/support/tools.h"

#include "harness/builds/user_build.h"
#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

static const char SEED[] = "; Version: 1.3\n"
                           "OpCapability Shader\n"
                           "OpMemoryModel Logical GLSL450\n"
                           "OpEntryPoint GLCompute %entry \"entry\"\n"
                           "OpExecutionMode %entry LocalSize 1 1 77\n"
                           "OpName %limit \"limit\"\n"
                           "%void = OpTypeVoid\n"
                           "%type = OpTypeFunction %void\n"
                           "%uint = OpTypeInt 32 0\n"
                           "%limit = OpConstant %uint 1000\n"
                           "%entry = OpFunction %void None %type\n"
                           "%start = OpLabel\n"
                           "OpReturn\n"
                           "OpFunctionEnd\n";

// The generator word that read_generator() stops at.
static const uint32_t FATAL_GENERATOR = 0xc001cafe ^ 0x0f0f0f0f;

static Engine *engine;
static Progress *progress;
static Buffer seed, signatures;

static bool note_fault(void *context, Bytes input, const RunResult *result, const char *origin) {
    (void)context, (void)input;
    FOR_EACH_FAULT (fault, &result->faults)
        buffer_printf(&signatures, "%s by %s\n", fault->signature, origin);
    return false;
}

static Subject guarded_subject(void) {
    Subject subject;
    Error error;
    cr_assert(user_build_open(NULL, BINARY_DIR "/libguarded.so", &subject, &error), "%s",
              error.text);
    return subject;
}

static void start(bool no_feedback) {
    Subject subject = guarded_subject();
    Error error;
    progress = memory_zeroed(1, sizeof *progress);
    EngineOptions options = {.seed = 1, .runs_max = UINT64_MAX, .no_feedback = no_feedback};
    EngineHost host = idle_host();
    host.fault = note_fault;
    engine = engine_open(&subject, &options, host, progress, &error);
    cr_assert_not_null(engine, "%s", error.text);
    seed = assemble(SEED);
    cr_assert_eq(engine_offer(engine, buffer_bytes(&seed), false), OFFER_KEPT);
}

static void finish(void) {
    if (engine)
        engine_close(engine);
    free(progress);
    buffer_free(&seed);
    buffer_free(&signatures);
}

TestSuite(comparisons, .fini = finish);

static size_t guards_passed(void) {
    return !!strstr(buffer_text(&signatures), "read_constant") +
           !!strstr(buffer_text(&signatures), "read_size") +
           !!strstr(buffer_text(&signatures), "read_name");
}

static void fuzz_past_guards(void) {
    enum { RUNS_MAX = 3000 };
    for (uint64_t step = 0; progress->runs < RUNS_MAX && guards_passed() < 3; step++)
        drive_once(engine, step);
}

Test(comparisons, faults_behind_a_word_a_switch_and_a_string_are_found) {
    start(false);
    fuzz_past_guards();
    cr_assert_eq(guards_passed(), 3, "%s", buffer_text(&signatures));
}

Test(comparisons, without_feedback_they_are_not) {
    start(true);
    fuzz_past_guards();
    cr_assert_eq(guards_passed(), 0, "%s", buffer_text(&signatures));
    for (const MutationYield *yield = progress->mutations; yield->name[0]; yield++)
        cr_assert_str_neq(yield->name, "compared-value");
}

static Bytes with_wrong_bits(uint32_t wrong) {
    ((uint32_t *)seed.data)[2] = FATAL_GENERATOR ^ wrong;
    return buffer_bytes(&seed);
}

Test(comparisons, only_an_input_that_comes_closer_than_any_before_is_kept) {
    start(false);
    cr_expect_eq(engine_offer(engine, with_wrong_bits(0xffff), false), OFFER_USELESS);
    cr_expect_eq(engine_offer(engine, with_wrong_bits(0x0f0), false), OFFER_KEPT);
    cr_expect_eq(engine_offer(engine, with_wrong_bits(0xf00), false), OFFER_USELESS);
    cr_expect_eq(engine_offer(engine, with_wrong_bits(0x1f0), false), OFFER_USELESS);
    cr_expect_eq(engine_offer(engine, with_wrong_bits(0x070), false), OFFER_KEPT);
    engine_offer(engine, with_wrong_bits(0), false);
    cr_expect(strstr(buffer_text(&signatures), "read_generator"));
    cr_expect_eq(engine_offer(engine, with_wrong_bits(1), false), OFFER_USELESS);
}

Test(comparisons, a_record_in_a_batch_is_charged_to_its_input) {
    Subject subject = guarded_subject();
    Error error;
    Runner *runner = runner_open(&subject, true, &error);
    cr_assert_not_null(runner, "%s", error.text);
    seed = assemble(SEED);
    static const Settings settings;
    ToolRequest request = {.input = with_wrong_bits(0xffff), .settings = &settings};
    runner_run(runner, &request, RUN_QUICK);
    request.input = with_wrong_bits(3);
    runner_run_batch(runner, &request, 1);
    const ComparisonMap *map = coverage_comparisons(runner_coverage(runner));
    runner_run(runner, &request, RUN_QUICK);
    cr_expect_eq(comparison_fresh_count(map), 1);
    runner_run(runner, &request, RUN_QUICK);
    cr_expect_eq(comparison_fresh_count(map), 0);
    runner_close(runner);
}
