#include "campaign/regression/check.h"

#include "base/clock.h"
#include "campaign/parallel.h"
#include "campaign/tool_cache.h"

#include <string.h>

typedef struct {
    const CheckPlan *plan;
    char validator[BUILD_VERSION_MAX]; // the newest here
    ToolCache tools;
} Checker;

const char *check_state_name(CheckState state) {
    static const char *const names[] = {
        [CHECK_BROKEN] = "could not run",    [CHECK_AS_EXPECTED] = "as expected",
        [CHECK_STILL_FAILS] = "known fault", [CHECK_NEWLY_FIXED] = "newly fixed",
        [CHECK_REGRESSED] = "regressed",     [CHECK_NOT_INSTALLED] = "not installed"};
    return names[state];
}

static Path describe_result(const char *result, const char *id) {
    return path_format("%s%s%s", result, *id ? " " : "", id);
}

Path check_explanation(const Check *check, const CheckOutcome *outcome) {
    if (outcome->state != CHECK_NEWLY_FIXED && outcome->state != CHECK_REGRESSED)
        return path_format("%s", outcome->detail);
    Path expected = check->entry ? describe_result(field_text(check->expected, "result"),
                                                   field_text(check->expected, "id"))
                                 : path_format("no crash");
    return path_format("expected %s, got %s%s%s", expected.text,
                       describe_result(outcome->result, outcome->id).text,
                       outcome->detail[0] ? ": " : "", outcome->detail);
}

// The one with the expected id, or else of the expected kind, or else the first. NULL if the run
// has none.
static const Fault *nearest_fault(const Check *check, const FaultList *faults) {
    const Fault *same = fault_list_find(faults, field_text(check->expected, "id"));
    FOR_EACH_FAULT (fault, faults)
        if (!same && field_is(check->expected, "result", fault->kind))
            return fault;
    return same ? same : fault_list_first(faults);
}

static CheckState compare(const Check *check, const Subject *subject, const RunResult *run_result,
                          const Fault *fault) {
    Verdict verdict = run_result->observation.tool->verdict;
    if (!check->entry)
        return fault && verdict_is_crash(verdict) ? CHECK_REGRESSED : CHECK_AS_EXPECTED;
    bool is_same_kind = field_is(check->expected, "result", evidence_result(run_result, fault));
    if (!fault)
        return *field_text(check->expected, "id") ? CHECK_NEWLY_FIXED
               : is_same_kind                     ? CHECK_AS_EXPECTED
                                                  : CHECK_REGRESSED;
    // A hang is stopped at a chance place, and another compiler inlines other functions.
    bool has_lasting_id = verdict != VERDICT_TIMEOUT && *field_text(check->expected, "id") &&
                          regression_expectation(check->entry, subject->build.version);
    return is_same_kind && (!has_lasting_id || field_is(check->expected, "id", fault->id))
               ? CHECK_STILL_FAILS
               : CHECK_REGRESSED;
}

// The newest SPIRV-Tools here assembles the input and judges its validity, and may be too old.
static void excuse_if_outdated(const Checker *checker, const Check *check, CheckOutcome *outcome) {
    const char *needed = check->entry ? field_text(check->entry->record, "validator") : "";
    if (strverscmp(needed, checker->validator) <= 0)
        return;
    outcome->state = CHECK_NOT_INSTALLED;
    TEXT_FORMAT(outcome->detail, "it needs SPIRV-Tools %s", needed);
}

static void conclude(const Checker *checker, const Check *check, const Subject *subject,
                     const RunResult *run_result, CheckOutcome *outcome) {
    const Fault *fault = nearest_fault(check, &run_result->faults);
    const char *detail = fault ? fault->title : run_result->observation.tool->message;
    TEXT_COPY(outcome->result, evidence_result(run_result, fault));
    TEXT_COPY(outcome->id, fault ? fault->id : "");
    TEXT_FORMAT(outcome->detail, "%.*s", (int)strcspn(detail, "\n"), detail);
    outcome->state = compare(check, subject, run_result, fault);
    if ((outcome->state == CHECK_NEWLY_FIXED || outcome->state == CHECK_REGRESSED) &&
        !verdict_is_crash(run_result->observation.tool->verdict) &&
        !text_equal(subject->build.version, LOCAL_BUILD))
        excuse_if_outdated(checker, check, outcome);
}

static bool open_input(const Check *check, const Subject *subject, Input *input, Settings *settings,
                       Error *error) {
    const json_t *record = check->entry ? check->entry->record : NULL;
    Choice choice = {.environment = json_string_value(json_object_get(record, "environment")),
                     .flags = json_string_value(json_object_get(record, "flags"))};
    Reproducer reproducer = {.path = record ? regression_input_path(check->entry)
                                            : path_format("%s", check->path)};
    Language language = subject->target->language;
    // An entry's input is taken byte for byte, unless it is a module kept as text.
    bool is_exact = record && text_equal(path_extension(reproducer.path.text),
                                         input_extension(language, (Bytes){0}));
    reproducer.input.language = language;
    bool opened =
        (is_exact ? file_read(reproducer.path.text, INPUT_SIZE_MAX, &reproducer.input.bytes, error)
                  : input_read(reproducer.path.text, &reproducer.input, error)) &&
        reproducer_prepare(&reproducer, subject, &choice, input, settings, error);
    reproducer_close(&reproducer);
    return opened;
}

static bool run_check(void *context, size_t index, Error *error) {
    Checker *checker = context;
    const CheckPlan *plan = checker->plan;
    const Check *check = &plan->checks[index];
    CheckOutcome *outcome = &plan->outcomes[index];
    if (check->subject >= plan->subjects.count) {
        outcome->state = CHECK_NOT_INSTALLED;
        return true;
    }
    const Subject *subject = &plan->subjects.items[check->subject];
    double start = clock_now();
    Input input = {0};
    Settings settings;
    bool has_input = open_input(check, subject, &input, &settings, error);
    Observer *observer = has_input ? tool_cache_observer(&checker->tools, subject, error) : NULL;
    if (observer)
        conclude(checker, check, subject,
                 observer_run_with(observer, buffer_bytes(&input.bytes), &settings, RUN_FULL),
                 outcome);
    else
        TEXT_COPY(outcome->detail, error->text);
    // It was read, but could not be assembled.
    if (!has_input && input.bytes.size && input.language == LANGUAGE_SPIRV_TEXT)
        excuse_if_outdated(checker, check, outcome);
    outcome->seconds = clock_now() - start;
    input_free(&input);
    return true;
}

static void note_lost(void *context, size_t index) {
    CheckOutcome *outcome = &((Checker *)context)->plan->outcomes[index];
    *outcome = (CheckOutcome){.state = CHECK_BROKEN, .detail = "its process ended unexpectedly"};
}

bool regression_run(CheckPlan *plan, unsigned jobs, Error *error) {
    Checker checker = {.plan = plan};
    Subject validator;
    if (!catalog_newest(&target_val, &validator, error) ||
        !shared_memory_create(&plan->memory, (plan->count + 1) * sizeof(CheckOutcome), error))
        return false;
    TEXT_COPY(checker.validator, validator.build.version);
    plan->outcomes = plan->memory.data;
    return parallel_run(plan->count, jobs, run_check, note_lost, &checker, error);
}
