#include "harness/examiner.h"

#include "base/memory.h"
#include "harness/spirv_tools.h"

#include <stdlib.h>

struct Examiner {
    Subject subject;
    Runner *runner;
    Runner *validator; // the newest one; NULL if the subject is that, or reads no SPIR-V
    Examination result;
    Outcome gated;
};

static bool open_validator(Examiner *examiner, Error *error) {
    const Subject *subject = &examiner->subject;
    Subject validator;
    if (subject->target->language != LANGUAGE_SPIRV)
        return true;
    if (!catalog_find("val", &validator, error))
        return false;
    if (validator.target == subject->target &&
        text_equal(validator.build.library, subject->build.library))
        return true;
    return (examiner->validator = runner_open(&validator, false, error)) != NULL;
}

Examiner *examiner_open(const Subject *subject, bool with_coverage, Error *error) {
    Examiner *examiner = memory_zeroed(1, sizeof *examiner);
    examiner->subject = *subject;
    examiner->runner = runner_open(subject, with_coverage, error);
    if (examiner->runner && open_validator(examiner, error))
        return examiner;
    examiner_close(examiner);
    return NULL;
}

void examiner_close(Examiner *examiner) {
    if (!examiner)
        return;
    runner_close(examiner->runner);
    runner_close(examiner->validator);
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

static const Outcome *check_input(Examiner *examiner, Bytes input, Patience patience) {
    Settings settings = examiner->result.settings;
    if (!text_equal(examiner->subject.target->name, "val"))
        settings.flags[0] = 0;
    return runner_run(examiner->validator, &(ToolRequest){.input = input, .settings = &settings},
                      patience);
}

static const Outcome *gate(Examiner *examiner, const Outcome *input_check) {
    Coverage *coverage = runner_coverage(examiner->runner);
    if (coverage)
        coverage_begin_run(coverage);
    examiner->gated = (Outcome){.verdict = VERDICT_GATED,
                                .message = input_check->message,
                                .stage = "",
                                .log = "",
                                .assertion_function = "",
                                .assertion_place = ""};
    return &examiner->gated;
}

const Examination *examiner_run_with(Examiner *examiner, Bytes input, const Settings *settings,
                                     Patience patience) {
    const Target *target = examiner->subject.target;
    Examination *result = &examiner->result;
    keep_known_settings(target, settings, &result->settings);
    Observation *seen = &result->observation;
    *seen = (Observation){.target = target->name,
                          .build = examiner->subject.build.version,
                          .language = target->language,
                          .cares = target->cares,
                          .input = input,
                          .environment = result->settings.environment};
    if (examiner->validator)
        seen->input_check = check_input(examiner, input, patience);
    if (seen->input_check && target->cares == CARES_VALID_ONLY &&
        seen->input_check->verdict != VERDICT_ACCEPTED)
        seen->tool = gate(examiner, seen->input_check);
    else
        seen->tool =
            runner_run(examiner->runner,
                       &(ToolRequest){.input = input, .settings = &result->settings}, patience);
    if (!seen->input_check && target->language == LANGUAGE_SPIRV)
        seen->input_check = seen->tool;
    seen->input_validity = (seen->input_check ? seen->input_check : seen->tool)->input_validity;
    result->has_fault = oracle_judge(seen, &result->fault);
    return result;
}

const Examination *examiner_run(Examiner *examiner, Bytes input, Patience patience) {
    Settings settings;
    settings_extract(examiner->subject.target->language, input, &settings, NULL);
    return examiner_run_with(examiner, input, &settings, patience);
}

const Subject *examiner_subject(const Examiner *examiner) {
    return &examiner->subject;
}

Runner *examiner_runner(Examiner *examiner) {
    return examiner->runner;
}
