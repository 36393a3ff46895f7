#include "base/memory.h"
#include "harness/examiner_state.h"
#include "harness/spirv_tools.h"

#include <stdlib.h>

static bool is_target(const Examiner *examiner, const char *name) {
    return text_equal(examiner->subject.target->name, name);
}

static void appoint_own_witnesses(Examiner *examiner) {
    Witness *witnesses = examiner->witnesses;
    const Subject *subject = &examiner->subject;
    Subject own = {catalog_target("val"), subject->build};
    // The optimizer and the linker have libraries of their own.
    if (subject->target->shim) {
        Path folder = path_parent(subject->build.library);
        TEXT_COPY(own.build.library, path_join(folder.text, own.target->libraries[0]).text);
    }
    witness_appoint(&witnesses[OWN_VALIDATOR], &own);
    if (is_target(examiner, "dis"))
        witness_appoint(&witnesses[OWN_ASSEMBLER], &(Subject){catalog_target("as"), own.build});
    if (is_target(examiner, "opt"))
        witness_appoint(&witnesses[OWN_OPTIMIZER], subject);
}

// The newest validator's peers are the older releases. Any other build's is the newest.
static void appoint_peers(Examiner *examiner) {
    if (!examiner->is_newest_validator) {
        Witness *newest = &examiner->witnesses[INPUT_VALIDATOR];
        examiner->first_peer = newest;
        examiner->peer_count = 1;
        examiner->peer_is_newer = witness_is_newer(newest, &examiner->witnesses[OWN_VALIDATOR]);
        return;
    }
    examiner->first_peer = &examiner->witnesses[OLDER_VALIDATORS];
    SubjectList builds = {0};
    catalog_builds(examiner->subject.target, &builds);
    for (size_t i = 1; i < builds.count && examiner->peer_count < OLDER_VALIDATORS_MAX; i++)
        if (catalog_is_release(builds.items[i].build.version))
            witness_appoint(&examiner->first_peer[examiner->peer_count++], &builds.items[i]);
    subject_list_free(&builds);
}

static bool appoint_witnesses(Examiner *examiner, Error *error) {
    const Subject *subject = &examiner->subject;
    Witness *witnesses = examiner->witnesses;
    bool reads_spirv = subject->target->language == LANGUAGE_SPIRV;
    if (!reads_spirv && !examiner->emits_spirv)
        return true;
    Subject newest;
    if (!catalog_find("val", &newest, error))
        return false;
    for (Role role = INPUT_VALIDATOR; role <= SPARE_VALIDATOR; role++)
        witness_appoint(&witnesses[role], &newest);
    if (examiner->is_spirv_tools)
        appoint_own_witnesses(examiner);
    examiner->result.validator = witness_subject(&witnesses[INPUT_VALIDATOR]);
    examiner->result.assembler = witness_subject(&witnesses[OWN_ASSEMBLER]);
    examiner->is_validator = subject->target == newest.target;
    examiner->is_newest_validator =
        examiner->is_validator && text_equal(newest.build.library, subject->build.library);
    if (examiner->is_validator)
        appoint_peers(examiner);
    // Without this one the examiner could decide nothing, so its failure is an error.
    return examiner->is_newest_validator ||
           witness_start(&witnesses[reads_spirv ? INPUT_VALIDATOR : OUTPUT_VALIDATOR], error);
}

Examiner *examiner_open(const Subject *subject, bool with_coverage, Error *error) {
    Examiner *examiner = memory_zeroed(1, sizeof *examiner);
    const Target *target = subject->target;
    examiner->subject = *subject;
    examiner->is_spirv_tools = target->family && text_equal(target->family, SPIRV_TOOLS_FAMILY);
    examiner->emits_spirv = target->language != LANGUAGE_SPIRV_TEXT && target->output_extension &&
                            text_equal(target->output_extension, ".spv");
    examiner->runner = runner_open(subject, with_coverage, error);
    if (examiner->runner && appoint_witnesses(examiner, error))
        return examiner;
    examiner_close(examiner);
    return NULL;
}

void examiner_close(Examiner *examiner) {
    if (!examiner)
        return;
    runner_close(examiner->runner);
    for (Role role = 0; role < ROLE_COUNT; role++)
        witness_dismiss(&examiner->witnesses[role]);
    module_free(&examiner->module);
    free(examiner);
}

// An input's settings are text from a stranger, or meant for another target.
static void keep_known_settings(const Target *target, const Settings *given, Settings *known) {
    TEXT_COPY(known->environment,
              spirv_environment_is_known(given->environment) ? given->environment : "");
    known->flags[0] = 0;
    TextList flags = {0};
    if (given->flags[0] && target->knows_flag)
        settings_list_flags(given, &flags);
    for (size_t i = 0; i < flags.count; i++)
        if (target->knows_flag(flags.items[i]))
            settings_add_flag(known, flags.items[i]);
    text_list_free(&flags);
}

ToolRequest examiner_own_request(const Examiner *examiner) {
    return (ToolRequest){.input = examiner->result.observation.input,
                         .settings = &examiner->result.settings};
}

const Outcome *examiner_run_subject(Examiner *examiner) {
    ToolRequest request = examiner_own_request(examiner);
    return runner_run(examiner->runner, &request, examiner->patience);
}

void examiner_consult_checker(Examiner *examiner, Observation *seen) {
    module_parse(&examiner->module, seen->input);
    if (checker_find_breach(&examiner->module, &examiner->breach)) {
        seen->breach = &examiner->breach;
        seen->input_validity = VALIDITY_INVALID;
    }
}

void examiner_compare_features(Examiner *examiner, Witness *other, Observation *seen) {
    seen->lacks_feature =
        witnesses_differ_in_features(&examiner->witnesses[OWN_VALIDATOR], other, &examiner->module);
}

const Examination *examiner_run_with(Examiner *examiner, Bytes input, const Settings *settings,
                                     Patience patience) {
    const Target *target = examiner->subject.target;
    Examination *result = &examiner->result;
    keep_known_settings(target, settings, &result->settings);
    examiner->patience = patience;
    result->observation = (Observation){.target = target->name,
                                        .build = examiner->subject.build.version,
                                        .language = target->language,
                                        .cares = target->cares,
                                        .input = input,
                                        .environment = result->settings.environment,
                                        .flags = result->settings.flags,
                                        .is_validator = examiner->is_validator,
                                        .is_spirv_tools = examiner->is_spirv_tools};
    if (examiner->is_validator)
        examiner_observe_validator(examiner, &result->observation);
    else
        examiner_observe_tool(examiner, &result->observation);
    result->has_fault = oracle_judge(&result->observation, &result->fault);
    return result;
}

const Examination *examiner_run(Examiner *examiner, Bytes input, Patience patience) {
    Settings settings;
    settings_extract(examiner->subject.target->language, input, &settings, NULL);
    return examiner_run_with(examiner, input, &settings, patience);
}

void examiner_rehearse(Examiner *examiner, const Bytes *inputs, size_t count) {
    const Target *target = examiner->subject.target;
    Settings given, known[REHEARSALS_MAX];
    ToolRequest requests[REHEARSALS_MAX];
    count = count < REHEARSALS_MAX ? count : REHEARSALS_MAX;
    for (size_t i = 0; i < count; i++) {
        settings_extract(target->language, inputs[i], &given, NULL);
        keep_known_settings(target, &given, &known[i]);
        requests[i] = (ToolRequest){.input = inputs[i], .settings = &known[i]};
    }
    runner_rehearse(examiner->runner, requests, count);
}

const Subject *examiner_subject(const Examiner *examiner) {
    return &examiner->subject;
}

Runner *examiner_runner(Examiner *examiner) {
    return examiner->runner;
}
