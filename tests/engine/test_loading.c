// Invalid mutants still reach the optimizer's loader.
#include "base/memory.h"
#include "tests/engine/driver.h"
#include "tests/support/tools.h"

#include <criterion/criterion.h>
#include <stdlib.h>

static unsigned invalid_runs, invalid_runs_with_passes;

// A feedback source sees every run.
static void watch(Feedback *feedback, const RunResult *run_result) {
    const Observation *seen = &run_result->observation;
    feedback_add(feedback, 0);
    if (seen->input_validity != VALIDITY_INVALID || seen->tool->verdict == VERDICT_GATED)
        return;
    invalid_runs++;
    invalid_runs_with_passes += !text_equal(seen->flags, "--skip-validation");
}

Test(loading, a_gated_mutant_of_opt_is_loaded_without_validation_and_without_passes) {
    static const FeedbackSource source = {.collect = watch};
    static const FeedbackSource *const sources[] = {&source, NULL};
    Subject subject = require_subject("opt");
    Progress *progress = memory_zeroed(1, sizeof *progress);
    Error error;
    EngineOptions options = {.seed = 1, .runs_max = UINT64_MAX, .sources = sources};
    Engine *engine = engine_open(&subject, &options, idle_host(), progress, &error);
    cr_assert_not_null(engine, "%s", error.text);
    Buffer seed = load_input("corpus/seeds/spirv/shader/minimal.spvasm");
    engine_offer(engine, buffer_bytes(&seed), false);
    for (uint64_t step = 0; progress->gated_runs < 5 && progress->runs < 2000; step++)
        drive_once(engine, step);
    cr_expect_geq(invalid_runs, 3);
    cr_expect_eq(invalid_runs_with_passes, 0);
    buffer_free(&seed);
    engine_close(engine);
    free(progress);
}
