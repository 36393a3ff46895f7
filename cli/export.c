#include "base/log.h"
#include "campaign/tool_cache.h"
#include "cli/command.h"
#include "harness/export/test_style.h"

static bool write_test(Observer *observer, Bytes input, const Settings *settings,
                       const Fault *fault, Buffer *text, Error *error) {
    TestCase test;
    bool done = test_case_prepare(&test, observer, input, settings, fault, error) &&
                test_style_of(observer_subject(observer)->target)->write(&test, text, error);
    test_case_free(&test);
    return done;
}

// Leaves the text empty if the subject shows no fault.
static bool export_from(ToolCache *tools, const Reproducer *reproducer, const Subject *subject,
                        const Choice *choice, Buffer *text, Error *error) {
    Input input;
    Settings settings;
    Observer *observer = reproducer_prepare(reproducer, subject, choice, &input, &settings, error)
                             ? tool_cache_observer(tools, subject, error)
                             : NULL;
    bool done = observer != NULL;
    if (observer) {
        Bytes bytes = buffer_bytes(&input.bytes);
        const RunResult *result = observer_run_with(observer, bytes, &settings, RUN_FULL);
        const Finding *recorded = &reproducer->finding;
        const Fault *fault = reproducer->is_finding && !finding_is_hang(recorded)
                                 ? evidence_fault_in(recorded, subject, result)
                                 : fault_list_first(&result->faults);
        FOR_EACH_FAULT (covered, &result->suppressed)
            if (!fault)
                notice("%s: a fault on %s is suppressed; --no-suppress %s exports it",
                       reproducer->path.text, subject->target->name, covered->suppression->name);
        done = fault ? write_test(observer, bytes, &settings, fault, text, error)
                     : !result->problem.text[0] ||
                           fail(error, "could not be checked: %s", result->problem.text);
        if (!done)
            fail(error, "%s: %s", reproducer->path.text, error->text);
    }
    input_free(&input);
    return done;
}

static bool check_style(const char *name, const Target *target, Error *error) {
    return !target || test_style_of(target) ||
           fail(error,
                "%s: the target %s has no style of tests to export to; `spvhound regress --add` "
                "keeps the input as a test of your own",
                name, target->name);
}

static bool export_named(const char *name, const Choice *choice, Buffer *text, Error *error) {
    Reproducer reproducer;
    SubjectList subjects = {0};
    ToolCache tools = {0};
    bool done = reproducer_open(name, &reproducer, error) &&
                (!reproducer.is_finding || choice->target ||
                 check_style(name, catalog_target(reproducer.finding.target), error)) &&
                reproducer_subjects(&reproducer, choice, &subjects, error);
    for (size_t i = 0; done && !text->size && i < subjects.count; i++)
        done = check_style(name, subjects.items[i].target, error) &&
               export_from(&tools, &reproducer, &subjects.items[i], choice, text, error);
    char subject[SUBJECT_NAME_MAX];
    if (done && !text->size)
        done =
            fail(error, "%s: %s on %s, so a test would not fail (--target names another build)",
                 name, reproducer.is_finding ? "the finding does not show" : "it shows no fault",
                 subjects.count == 1 ? subject_name(subjects.items, subject) : "the newest builds");
    tool_cache_close(&tools);
    subject_list_free(&subjects);
    reproducer_close(&reproducer);
    return done;
}

static ExitStatus run(const Arguments *arguments, Error *error) {
    Choice choice = arguments_choice(arguments);
    Buffer text = {0};
    bool done = export_named(arguments->operands.items[0], &choice, &text, error);
    if (done)
        fputs(buffer_text(&text), stdout);
    buffer_free(&text);
    return exit_status(done);
}

const Command command_export = {
    .name = "export",
    .operands = "FILE|FINDING",
    .summary =
        "Print a test that fails on the build at fault, in the style of the tool's own suite",
    .options = (const Option[]){OPTION_TARGET,
                                OPTION_LIB,
                                OPTION_BASELINE,
                                OPTION_ENV,
                                OPTION_PASSES,
                                OPTION_WITH,
                                OPTION_NO_SUPPRESS,
                                OPTION_STRICT,
                                OPTION_VERBOSE,
                                {0}},
    .tool_command_usage = "[OPTIONS]",
    .operands_least = 1,
    .operands_most = 1,
    .run = run,
};
