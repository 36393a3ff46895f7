// The engine on the real tools, driven by the test in libFuzzer's place.
#include "base/memory.h"
#include "tests/engine/driver.h"
#include "tests/support/tools.h"

#include <criterion/criterion.h>
#include <stdlib.h>

static const char SEED[] = "; Version: 1.3\n"
                           "OpCapability Shader\n"
                           "OpMemoryModel Logical GLSL450\n"
                           "OpEntryPoint GLCompute %main \"main\"\n"
                           "OpExecutionMode %main LocalSize 1 1 1\n"
                           "%void = OpTypeVoid\n"
                           "%type = OpTypeFunction %void\n"
                           "%main = OpFunction %void None %type\n"
                           "%entry = OpLabel\n"
                           "OpReturn\n"
                           "OpFunctionEnd\n";

typedef struct {
    Engine *engine;
    Progress *progress;
} Fuzzer;

static void open_fuzzer_of(Fuzzer *fuzzer, const char *name, const FeedbackSource *const *sources) {
    Subject subject = require_subject(name);
    Error error;
    *fuzzer = (Fuzzer){.progress = memory_zeroed(1, sizeof(Progress))};
    EngineOptions options = {.seed = 1, .runs_max = UINT64_MAX, .sources = sources};
    fuzzer->engine = engine_open(&subject, &options, idle_host(), fuzzer->progress, &error);
    cr_assert_not_null(fuzzer->engine, "%s", error.text);
    Buffer seed = assemble(SEED);
    engine_offer(fuzzer->engine, buffer_bytes(&seed), false);
    buffer_free(&seed);
}

static void open_fuzzer(Fuzzer *fuzzer, const FeedbackSource *const *sources) {
    open_fuzzer_of(fuzzer, "val", sources);
}

static void close_fuzzer(Fuzzer *fuzzer) {
    engine_close(fuzzer->engine);
    free(fuzzer->progress);
}

static void fuzz_until(Fuzzer *fuzzer, uint64_t runs) {
    for (uint64_t step = 0; fuzzer->progress->runs < runs; step++)
        drive_once(fuzzer->engine, step);
}

static size_t entries_with(const Fuzzer *fuzzer, Feature feature) {
    const Corpus *corpus = engine_corpus(fuzzer->engine);
    size_t count = 0;
    for (size_t i = 0; i < corpus->count; i++)
        count += feature_list_contains(&corpus->entries[i]->features, feature);
    return count;
}

// A source whose features depend on the input alone: its size, in steps of 16 words.
static void collect_size(Feedback *feedback, const RunResult *run_result) {
    feedback_add(feedback, (uint32_t)(run_result->observation.input.size / 64));
}

static const FeedbackSource SIZE_SOURCE = {.collect = collect_size};

Test(engine, two_in_one_process_do_not_affect_each_other) {
    static const FeedbackSource *const sources[] = {&SIZE_SOURCE, NULL};
    Fuzzer first, second;
    open_fuzzer(&first, sources);
    open_fuzzer(&second, sources);
    for (uint64_t runs = 50; runs <= 200; runs += 50) {
        fuzz_until(&first, runs);
        cr_assert_lt(second.progress->runs, first.progress->runs);
        fuzz_until(&second, runs);
    }
    const Corpus *left = engine_corpus(first.engine), *right = engine_corpus(second.engine);
    cr_assert_gt(left->count, 2);
    cr_assert_eq(left->count, right->count);
    for (size_t i = 0; i < left->count; i++)
        cr_assert(bytes_equal(buffer_bytes(&left->entries[i]->input),
                              buffer_bytes(&right->entries[i]->input)));
    close_fuzzer(&first);
    fuzz_until(&second, 250);
    close_fuzzer(&second);
}

Test(engine, an_entry_keeps_its_features_cost_and_yield) {
    Fuzzer fuzzer;
    open_fuzzer(&fuzzer, NULL);
    const Corpus *corpus = engine_corpus(fuzzer.engine);
    cr_assert_eq(corpus->entries[0]->features.count, fuzzer.progress->blocks);
    fuzz_until(&fuzzer, 200);
    uint64_t mutants = 0, kept = 0;
    for (size_t i = 0; i < corpus->count; i++) {
        cr_assert_gt(corpus->entries[i]->cost, 0);
        mutants += corpus->entries[i]->yield.mutants;
        kept += corpus->entries[i]->yield.kept;
    }
    // A mutant that ignores its parent counts for no entry.
    cr_assert(mutants <= fuzzer.progress->runs && mutants * 4 > fuzzer.progress->runs * 3);
    cr_assert(kept > 0 && kept < corpus->count);
    close_fuzzer(&fuzzer);
}

Test(engine, a_second_source_has_a_domain_of_its_own_that_trimming_preserves) {
    const FeedbackSource *const sources[] = {FEEDBACK_SOURCES[0], &SIZE_SOURCE, NULL};
    Fuzzer fuzzer;
    open_fuzzer(&fuzzer, sources);
    fuzz_until(&fuzzer, 200);
    const Corpus *corpus = engine_corpus(fuzzer.engine);
    size_t sizes = 0;
    for (size_t i = 0; i < corpus->count; i++) {
        const CorpusEntry *entry = corpus->entries[i];
        for (size_t j = 0; j < entry->features.count; j++) {
            Feature feature = entry->features.items[j];
            if (feature.domain == 0)
                continue;
            cr_assert_eq(feature.key, entry->input.size / 64);
            cr_assert_eq(entries_with(&fuzzer, feature), 1);
            sizes++;
        }
    }
    cr_assert_gt(sizes, 2);
    close_fuzzer(&fuzzer);
}

// One feature, in two consecutive runs out of forty, whatever the input.
static void collect_now_and_then(Feedback *feedback, const RunResult *run_result) {
    (void)run_result;
    static unsigned runs;
    if (runs++ % 40 >= 38)
        feedback_add(feedback, 7);
}

Test(engine, a_feature_that_shows_now_and_then_makes_one_parent) {
    static const FeedbackSource source = {.collect = collect_now_and_then};
    static const FeedbackSource *const sources[] = {&source, NULL};
    Fuzzer fuzzer;
    open_fuzzer(&fuzzer, sources);
    fuzz_until(&fuzzer, 400);
    cr_assert_eq(entries_with(&fuzzer, (Feature){0, 7}), 1);
    close_fuzzer(&fuzzer);
}

Test(engine, a_promising_parent_gets_a_smaller_copy_and_trimming_keeps_to_its_share) {
    Fuzzer fuzzer;
    open_fuzzer_of(&fuzzer, "opt", NULL);
    fuzz_until(&fuzzer, 600);
    const Corpus *corpus = engine_corpus(fuzzer.engine);
    size_t smaller_copies = 0;
    for (size_t i = 0; i < corpus->count; i++) {
        const CorpusEntry *whole = corpus->entries[i];
        for (size_t j = i + 1; whole->has_trimmed_copy && j < corpus->count; j++) {
            const CorpusEntry *copy = corpus->entries[j];
            smaller_copies += copy->is_trimmed && copy->input.size < whole->input.size &&
                              feature_list_contains(&whole->features, copy->features.items[0]);
        }
    }
    cr_expect_gt(smaller_copies, 0);
    cr_expect_lt(fuzzer.progress->upkeep_runs, fuzzer.progress->runs);
    close_fuzzer(&fuzzer);
}
