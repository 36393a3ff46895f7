#include "campaign/regression/check.h"

#include "base/clock.h"
#include "campaign/findings/own_build.h"
#include "campaign/parallel.h"
#include "oracles/profile.h"

#include <string.h>

typedef struct {
    const CheckPlan *plan;
    ToolCache tools;
} Checker;

const char *check_state_name(CheckState state) {
    static const char *const names[] = {
        [CHECK_BROKEN] = "could not run",    [CHECK_AS_EXPECTED] = "as expected",
        [CHECK_STILL_FAILS] = "known fault", [CHECK_NEWLY_FIXED] = "newly fixed",
        [CHECK_REGRESSED] = "regressed",     [CHECK_NOT_INSTALLED] = "not installed",
        [CHECK_REASSESSED] = "reassessed"};
    return names[state];
}

static Path describe_result(const char *result, const char *id) {
    return path_format("%s%s%s", result, *id ? " " : "", id);
}

static bool is_mismatch(CheckState state) {
    return state == CHECK_NEWLY_FIXED || state == CHECK_REGRESSED;
}

Path check_explanation(const Check *check, const CheckOutcome *outcome) {
    if (!is_mismatch(outcome->state) && outcome->state != CHECK_REASSESSED)
        return path_format("%s", outcome->detail);
    Path expected = check->entry ? describe_result(field_text(check->expected, "result"),
                                                   field_text(check->expected, "id"))
                                 : path_format("no crash");
    if (outcome->suppression[0])
        return path_format("expected %s, which the suppression %s now covers", expected.text,
                           outcome->suppression);
    if (outcome->state == CHECK_REASSESSED &&
        text_equal(outcome->result, verdict_name(VERDICT_GATED)))
        return path_format("expected %s, but the input now counts as invalid and is not run: %s",
                           expected.text, outcome->detail);
    return path_format(outcome->state == CHECK_REASSESSED
                           ? "an earlier spvhound recorded %s, and this one calls it %s%s%s"
                           : "expected %s, got %s%s%s",
                       expected.text, describe_result(outcome->result, outcome->id).text,
                       outcome->detail[0] ? ": " : "", outcome->detail);
}

static const Fault *expected_fault_in(const Check *check, const FaultList *faults) {
    const char *id = field_text(check->expected, "id");
    return *id ? evidence_similar_fault(faults, id, field_text(check->expected, "result")) : NULL;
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

// Whether a revision of the oracles explains the mismatch, with the tool doing as it did.
static bool is_due_to_oracles(const Check *check, const Subject *subject, Verdict verdict,
                              const char *result) {
    const char *expected = field_text(check->expected, "result");
    bool is_release = catalog_is_release(subject->build.version);
    bool has_same_verdict = text_equal(expected, verdict_name(verdict));
    if (evidence_is_crash(expected) || evidence_is_crash(result))
        return has_same_verdict &&
               (is_release || !*field_text(check->expected, "id") || !text_equal(expected, result));
    // A user's own build changes, and may have begun to write wrong output.
    return is_release || text_equal(expected, result) ||
           (has_same_verdict && verdict != VERDICT_ACCEPTED);
}

// The newest SPIRV-Tools here assembles the input and judges its validity, and may be too old.
static void excuse_if_validator_is_old(const Check *check, CheckOutcome *outcome) {
    const char *needed = check->entry ? field_text(check->entry->record, "validator") : "";
    Subject validator;
    Error error;
    if (catalog_newest(&target_val, &validator, &error) &&
        strverscmp(needed, validator.build.version) <= 0)
        return;
    outcome->state = CHECK_NOT_INSTALLED;
    TEXT_FORMAT(outcome->detail, "it needs SPIRV-Tools %s", needed);
}

// For an expected fault that did not show.
static void excuse_if_it_could_not_show(const Check *check, const Observer *observer,
                                        Verdict verdict, CheckOutcome *outcome) {
    const char *kind = field_text(check->expected, "result");
    const char *older = field_text(check->expected, "older_validator");
    if (*older && !observer_has_reference(observer, ROLE_OLDER_VALIDATOR, older)) {
        outcome->state = CHECK_NOT_INSTALLED;
        TEXT_FORMAT(outcome->detail, "it needs SPIRV-Tools %s", older);
    } else if (build_cannot_assert(observer_subject(observer), kind)) {
        outcome->state = CHECK_NOT_INSTALLED;
        TEXT_COPY(outcome->detail, "it needs a build with assertions");
    } else if (verdict == VERDICT_GATED || !evidence_is_crash(kind)) {
        excuse_if_validator_is_old(check, outcome);
    }
    if (outcome->state == CHECK_NEWLY_FIXED && verdict == VERDICT_GATED)
        outcome->state = CHECK_REASSESSED;
}

static void explain_mismatch(const Check *check, const Observer *observer,
                             const RunResult *run_result, CheckOutcome *outcome) {
    const Subject *subject = observer_subject(observer);
    Verdict verdict = run_result->observation.tool->verdict;
    const Fault *covered = expected_fault_in(check, &run_result->suppressed);
    if (covered && !outcome->id[0]) {
        TEXT_COPY(outcome->suppression, covered->suppression->name);
        TEXT_FORMAT(outcome->detail, "the suppression %s covers it", outcome->suppression);
        outcome->state = field_is(check->expected, "suppression", outcome->suppression)
                             ? CHECK_STILL_FAILS
                             : CHECK_REASSESSED;
        return;
    }
    if (!verdict_is_crash(verdict) && !text_equal(subject->build.version, LOCAL_BUILD))
        excuse_if_validator_is_old(check, outcome);
    if (outcome->state == CHECK_NEWLY_FIXED)
        excuse_if_it_could_not_show(check, observer, verdict, outcome);
    if (is_mismatch(outcome->state) && check->expected &&
        regression_is_outdated(check->entry, check->expected) &&
        is_due_to_oracles(check, subject, verdict, outcome->result))
        outcome->state = CHECK_REASSESSED;
}

static void conclude(const Check *check, const Observer *observer, const RunResult *run_result,
                     CheckOutcome *outcome) {
    const Fault *fault = expected_fault_in(check, &run_result->faults);
    fault = fault ? fault : fault_list_first(&run_result->faults);
    const char *detail = fault ? fault->title : run_result->observation.tool->message;
    TEXT_COPY(outcome->result, evidence_result(run_result, fault));
    TEXT_COPY(outcome->id, fault ? fault->id : "");
    if (fault && fault->reference && text_equal(fault->reference->role, ROLE_OLDER_VALIDATOR))
        TEXT_COPY(outcome->older_validator, fault->reference->build);
    TEXT_COPY(outcome->detail, text_first_line(detail).text);
    outcome->state = compare(check, observer_subject(observer), run_result, fault);
    if (run_result->problem.text[0] && outcome->state != CHECK_STILL_FAILS) {
        outcome->state = CHECK_BROKEN;
        TEXT_COPY(outcome->detail, run_result->problem.text);
    } else if (is_mismatch(outcome->state)) {
        explain_mismatch(check, observer, run_result, outcome);
    }
}

static bool open_input(const Check *check, const Subject *subject, Input *input, Settings *settings,
                       Error *error) {
    const json_t *record = check->entry ? check->entry->record : NULL;
    Choice choice = {.environment = json_string_value(json_object_get(record, "environment")),
                     .flags = json_string_value(json_object_get(record, "flags"))};
    Reproducer reproducer = {.path = record ? regression_input_path(check->entry)
                                            : path_format("%s", check->path)};
    Language language = subject->target->language;
    // An entry's input is taken as it is stored, unless it is a module kept as text.
    bool is_exact = record && text_equal(path_extension(reproducer.path.text),
                                         input_extension(language, (Bytes){0}));
    bool opened =
        (is_exact ? input_read_stored(reproducer.path.text, language, &reproducer.input, error)
                  : input_read(reproducer.path.text, &reproducer.input, error)) &&
        reproducer_prepare(&reproducer, subject, &choice, input, settings, error);
    reproducer_close(&reproducer);
    return opened;
}

CheckOutcome check_run(ToolCache *tools, const Check *check, const Subject *subject) {
    CheckOutcome outcome = {.state = CHECK_BROKEN};
    double start = clock_now();
    Input input = {0};
    Settings settings;
    Error error;
    bool has_input = open_input(check, subject, &input, &settings, &error);
    Observer *observer = has_input ? tool_cache_observer(tools, subject, &error) : NULL;
    if (observer)
        conclude(check, observer,
                 observer_run_with(observer, buffer_bytes(&input.bytes), &settings, RUN_FULL),
                 &outcome);
    else
        TEXT_COPY(outcome.detail, error.text);
    // It was read, but could not be assembled.
    if (!has_input && input.bytes.size && input.language == LANGUAGE_SPIRV_TEXT)
        excuse_if_validator_is_old(check, &outcome);
    outcome.seconds = clock_now() - start;
    input_free(&input);
    return outcome;
}

static bool run_task(void *context, size_t index, Error *error) {
    (void)error;
    Checker *checker = context;
    const CheckPlan *plan = checker->plan;
    const Check *check = &plan->checks[index];
    plan->outcomes[index] =
        check->subject < plan->subjects.count
            ? check_run(&checker->tools, check, &plan->subjects.items[check->subject])
            : (CheckOutcome){.state = CHECK_NOT_INSTALLED};
    return true;
}

static void note_lost(void *context, size_t index) {
    CheckOutcome *outcome = &((Checker *)context)->plan->outcomes[index];
    *outcome = (CheckOutcome){.state = CHECK_BROKEN, .detail = "its process ended unexpectedly"};
}

bool regression_run(CheckPlan *plan, unsigned jobs, Error *error) {
    Checker checker = {.plan = plan};
    if (!shared_memory_create(&plan->memory, (plan->count + 1) * sizeof(CheckOutcome), error))
        return false;
    plan->outcomes = plan->memory.data;
    return parallel_run(plan->count, jobs, run_task, note_lost, &checker, error);
}
