#include "base/memory.h"
#include "harness/observe/observer_state.h"
#include "harness/targets/shared/spirv_tools.h"
#include "harness/options/parse.h"

#include <stdlib.h>

static bool is_target(const Observer *observer, const char *name) {
    return text_equal(observer->subject.target->name, name);
}

static void appoint_own_witnesses(Observer *observer) {
    Witness *witnesses = observer->witnesses;
    const Subject *subject = &observer->subject;
    Subject own = {catalog_target("val"), subject->build};
    // The optimizer and the linker have libraries of their own.
    if (subject->target->shim) {
        Path folder = path_parent(subject->build.library);
        TEXT_COPY(own.build.library, path_join(folder.text, own.target->libraries[0]).text);
    }
    witness_appoint(&witnesses[OWN_VALIDATOR], &own);
    if (is_target(observer, "dis"))
        witness_appoint(&witnesses[OWN_ASSEMBLER], &(Subject){catalog_target("as"), own.build});
    if (is_target(observer, "opt"))
        witness_appoint(&witnesses[OWN_OPTIMIZER], subject);
}

// The newest validator's peers are the older releases. Any other build's is the newest.
static void appoint_peers(Observer *observer) {
    if (!observer->is_newest_validator) {
        Witness *newest = &observer->witnesses[INPUT_VALIDATOR];
        observer->first_peer = newest;
        observer->peer_count = 1;
        observer->peer_is_newer = witness_is_newer(newest, &observer->witnesses[OWN_VALIDATOR]);
        return;
    }
    observer->first_peer = &observer->witnesses[OLDER_VALIDATORS];
    SubjectList builds = {0};
    catalog_builds(observer->subject.target, &builds);
    for (size_t i = 1; i < builds.count && observer->peer_count < OLDER_VALIDATORS_MAX; i++)
        if (catalog_is_release(builds.items[i].build.version))
            witness_appoint(&observer->first_peer[observer->peer_count++], &builds.items[i]);
    subject_list_free(&builds);
}

static bool appoint_witnesses(Observer *observer, Error *error) {
    const Subject *subject = &observer->subject;
    Witness *witnesses = observer->witnesses;
    bool reads_spirv = subject->target->language == LANGUAGE_SPIRV;
    if (!reads_spirv && !observer->emits_spirv)
        return true;
    Subject newest;
    if (!catalog_find("val", &newest, error))
        return false;
    for (Role role = INPUT_VALIDATOR; role <= SPARE_VALIDATOR; role++)
        witness_appoint(&witnesses[role], &newest);
    if (observer->is_spirv_tools)
        appoint_own_witnesses(observer);
    observer->result.validator = witness_subject(&witnesses[INPUT_VALIDATOR]);
    observer->result.assembler = witness_subject(&witnesses[OWN_ASSEMBLER]);
    observer->is_validator = subject->target == newest.target;
    observer->is_newest_validator =
        observer->is_validator && text_equal(newest.build.library, subject->build.library);
    if (observer->is_validator)
        appoint_peers(observer);
    // Without this one the observer could decide nothing, so its failure is an error.
    return observer->is_newest_validator ||
           witness_start(&witnesses[reads_spirv ? INPUT_VALIDATOR : OUTPUT_VALIDATOR], error);
}

Observer *observer_open(const Subject *subject, bool with_coverage, Error *error) {
    Observer *observer = memory_zeroed(1, sizeof *observer);
    const Target *target = subject->target;
    observer->subject = *subject;
    observer->is_spirv_tools = target->family && text_equal(target->family, SPIRV_TOOLS_FAMILY);
    observer->emits_spirv = target->language != LANGUAGE_SPIRV_TEXT && target->output_extension &&
                            text_equal(target->output_extension, ".spv");
    observer->runner = runner_open(subject, with_coverage, error);
    if (observer->runner && appoint_witnesses(observer, error))
        return observer;
    observer_close(observer);
    return NULL;
}

void observer_close(Observer *observer) {
    if (!observer)
        return;
    runner_close(observer->runner);
    for (Role role = 0; role < ROLE_COUNT; role++)
        witness_dismiss(&observer->witnesses[role]);
    module_free(&observer->module);
    free(observer);
}

ToolRequest observer_own_request(const Observer *observer) {
    return (ToolRequest){.input = observer->result.observation.input,
                         .settings = &observer->result.settings};
}

const Outcome *observer_run_subject(Observer *observer) {
    ToolRequest request = observer_own_request(observer);
    return runner_run(observer->runner, &request, observer->mode);
}

void observer_consult_checker(Observer *observer, Observation *seen) {
    module_parse(&observer->module, seen->input);
    if (checker_find_breach(&observer->module, &observer->breach)) {
        seen->breach = &observer->breach;
        seen->input_validity = VALIDITY_INVALID;
    }
}

void observer_compare_features(Observer *observer, Witness *other, Observation *seen) {
    seen->lacks_feature =
        witnesses_differ_in_features(&observer->witnesses[OWN_VALIDATOR], other, &observer->module);
}

const RunResult *observer_run_with(Observer *observer, Bytes input, const Settings *settings,
                                   RunMode mode) {
    const Target *target = observer->subject.target;
    RunResult *result = &observer->result;
    options_keep_known(target, settings, &result->settings);
    observer->mode = mode;
    result->observation = (Observation){.target = target->name,
                                        .build = observer->subject.build.version,
                                        .language = target->language,
                                        .cares = target->cares,
                                        .input = input,
                                        .environment = result->settings.environment,
                                        .flags = result->settings.flags,
                                        .is_validator = observer->is_validator,
                                        .is_spirv_tools = observer->is_spirv_tools};
    if (observer->is_validator)
        observer_observe_validator(observer, &result->observation);
    else
        observer_observe_tool(observer, &result->observation);
    result->has_fault = oracle_judge(&result->observation, &result->fault);
    result->faults.count = result->has_fault;
    if (result->has_fault)
        result->faults.items[0] = result->fault;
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

const Subject *observer_subject(const Observer *observer) {
    return &observer->subject;
}

Runner *observer_runner(Observer *observer) {
    return observer->runner;
}
