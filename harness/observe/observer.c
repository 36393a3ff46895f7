#include "harness/observe/observer.h"

#include "base/memory.h"
#include "harness/builds/baseline.h"
#include "harness/observe/checked_run.h"
#include "harness/observe/on_baseline.h"
#include "harness/observe/references.h"
#include "harness/options/parse.h"
#include "oracles/glsl/sampler.h"
#include "oracles/wrong_code/compare.h"

#include <stdlib.h>

struct Observer {
    Subject subject;
    Runner *runner;
    References *references;
    Observer *baseline; // or NULL
    GlslSampler glsl_sampler;
    Observation constant_facts; // with which each run's observation starts

    // The run in progress.
    RunResult result;
    CheckedRun run;
    ReferenceContext context;
    Arena arena;
    RunPair runs;
};

bool run_lacks_helper(const RunResult *result) {
    const ReferenceList *references = &result->observation.references;
    for (size_t i = 0; result->problem.text[0] && i < references->count; i++)
        if (references->items[i]->cannot_start)
            return true;
    return false;
}

static Observation constant_facts(Observer *observer) {
    static const Profile plain = {0};
    const Target *target = observer->subject.target;
    const char *build = observer->subject.build.version;
    return (Observation){.target = target->name,
                         .build = build,
                         .is_release = catalog_is_release(build),
                         .language = target->language,
                         .cares = target->cares,
                         .profile = target->profile ? target->profile : &plain,
                         .references = references_list(observer->references),
                         .environment = observer->result.settings.environment,
                         .flags = observer->result.settings.flags,
                         .glsl_sampler = &observer->glsl_sampler,
                         .input_flags = "",
                         .output_flags = "",
                         .arena = &observer->arena,
                         .problem = &observer->result.problem,
                         .runs = &observer->runs,
                         .comparison = &observer->result.comparison};
}

static bool open_baseline(Observer *observer, Error *error) {
    if (!observer->subject.baseline)
        return true;
    Subject baseline = baseline_subject(&observer->subject);
    observer->baseline = observer_open(&baseline, false, error);
    return observer->baseline || fail(error, "the baseline cannot run: %s", error->text);
}

Observer *observer_open(const Subject *subject, bool with_coverage, Error *error) {
    Observer *observer = memory_zeroed(1, sizeof *observer);
    observer->subject = *subject;
    observer->context =
        (ReferenceContext){.arena = &observer->arena, .problem = &observer->result.problem};
    if (!(observer->runner = runner_open(subject, with_coverage, error)) ||
        !(observer->references = references_open(&observer->subject, &observer->context, error)) ||
        !open_baseline(observer, error)) {
        observer_close(observer);
        return NULL;
    }
    observer->run.target = subject->target;
    observer->run.runner = observer->runner;
    observer->run.settings = &observer->result.settings;
    observer->constant_facts = constant_facts(observer);
    return observer;
}

void observer_close(Observer *observer) {
    if (!observer)
        return;
    observer_close(observer->baseline);
    runner_close(observer->runner);
    references_close(observer->references);
    module_free(&observer->run.module);
    glsl_sampler_free(&observer->glsl_sampler);
    run_pair_free(&observer->runs);
    arena_free(&observer->arena);
    free(observer);
}

const RunResult *observer_run_with(Observer *observer, Bytes input, const Settings *settings,
                                   RunMode mode) {
    RunResult *result = &observer->result;
    options_keep_known(observer->subject.target, settings, &result->settings);
    arena_reset(&observer->arena);
    result->problem.text[0] = '\0';
    result->comparison = (ComparisonNote){0};
    observer->run.mode = observer->context.mode = mode;
    result->observation = observer->constant_facts;
    result->observation.input = input;
    result->observation.may_sample = mode == RUN_QUICK && runner_coverage(observer->runner);
    checked_run(&observer->run, &result->observation);
    oracles_judge(&result->observation, &result->faults, &result->suppressed);
    result->baseline = NULL;
    if (observer->baseline)
        on_baseline_decide(observer->baseline, result, mode);
    return result;
}

const RunResult *observer_run(Observer *observer, Bytes input, RunMode mode) {
    Settings settings;
    settings_extract(observer->subject.target->language, input, &settings, NULL);
    return observer_run_with(observer, input, &settings, mode);
}

void observer_run_batch(Observer *observer, const Bytes *inputs, size_t count) {
    const Target *target = observer->subject.target;
    Settings given, known[BATCH_MAX];
    ToolRequest requests[BATCH_MAX];
    count = count < BATCH_MAX ? count : BATCH_MAX;
    for (size_t i = 0; i < count; i++) {
        settings_extract(target->language, inputs[i], &given, NULL);
        options_keep_known(target, &given, &known[i]);
        requests[i] = (ToolRequest){.input = inputs[i], .settings = &known[i]};
    }
    runner_run_batch(observer->runner, requests, count);
}

bool observer_has_reference(const Observer *observer, const char *role, const char *build) {
    const ReferenceList *references = &observer->constant_facts.references;
    for (size_t i = 0; i < references->count; i++) {
        const ReferenceTool *tool = references->items[i];
        bool supersedes =
            !text_equal(role, ROLE_OLDER_VALIDATOR) && catalog_is_release(build) &&
            (!catalog_is_release(tool->build) || release_is_older(build, tool->build));
        if (text_equal(tool->role, role) && (supersedes || text_equal(tool->build, build)))
            return true;
    }
    return false;
}

const Subject *observer_subject(const Observer *observer) {
    return &observer->subject;
}

Runner *observer_runner(Observer *observer) {
    return observer->runner;
}
