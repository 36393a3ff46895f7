#include "campaign/regression/update.h"

#include "base/hash.h"
#include "base/log.h"
#include "harness/input/assembly.h"
#include "oracles/revision.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum { SLUG_MAX = 48 };

// A suppressed fault stays on record, and so does the id that a fault had.
static json_t *make_expectation(const Check *check, const CheckOutcome *outcome) {
    bool holds = outcome->state == CHECK_AS_EXPECTED || outcome->state == CHECK_STILL_FAILS;
    bool is_same_behaviour = check->expected && (holds || outcome->state == CHECK_REASSESSED);
    json_t *expectation = is_same_behaviour ? json_deep_copy(check->expected) : json_object();
    json_object_del(expectation, "suppression");
    if (outcome->suppression[0]) {
        field_set_text(expectation, "suppression", outcome->suppression);
    } else if (!holds || !check->expected) {
        if (*field_text(expectation, "id") && outcome->id[0])
            json_array_append(field_array(expectation, "aliases"),
                              json_object_get(expectation, "id"));
        field_set_text(expectation, "result", outcome->result);
        if (outcome->id[0])
            field_set_text(expectation, "id", outcome->id);
        else
            json_object_del(expectation, "id");
    }
    if (outcome->older_validator[0])
        field_set_text(expectation, "older_validator", outcome->older_validator);
    field_set_count(expectation, "oracle_revision", ORACLE_REVISION);
    return expectation;
}

// Returns whether that changes it. A library that does as the newest release did needs none.
static bool set_expectation(const CheckPlan *plan, size_t index) {
    const Check *check = &plan->checks[index];
    const CheckOutcome *outcome = &plan->outcomes[index];
    const char *build = plan->subjects.items[check->subject].build.version;
    const json_t *own = regression_expectation(check->entry, build);
    bool holds = outcome->state == CHECK_AS_EXPECTED || outcome->state == CHECK_STILL_FAILS;
    if (outcome->state == CHECK_NOT_INSTALLED || (holds && check->expected && !own))
        return false;
    json_t *expectation = make_expectation(check, outcome);
    bool is_changed = !json_equal(own, expectation);
    json_object_set_new(field_object(check->entry->record, "expected"), build, expectation);
    return is_changed;
}

bool regression_update(const CheckPlan *plan, size_t *changed, Error *error) {
    Subject validator;
    if (!catalog_newest(&target_val, &validator, error))
        return false;
    for (size_t i = 0; i < plan->count; i++)
        if (plan->outcomes[i].state == CHECK_BROKEN)
            return fail(error, "%s: %s", plan->checks[i].path, plan->outcomes[i].detail);
    *changed = 0;
    for (size_t i = 0; i < plan->count;) {
        const RegressionEntry *entry = plan->checks[i].entry;
        bool is_changed = false;
        for (; i < plan->count && plan->checks[i].entry == entry; i++)
            is_changed |= set_expectation(plan, i);
        if (!is_changed)
            continue;
        if (strverscmp(validator.build.version, field_text(entry->record, "validator")) > 0)
            field_set_text(entry->record, "validator", validator.build.version);
        if (!document_write(entry->path, entry->record, error))
            return false;
        ++*changed;
    }
    return true;
}

static Path slug_of(const char *title) {
    Path slug = {""};
    size_t length = 0;
    for (; *title && length < SLUG_MAX; title++) {
        if (isalnum((unsigned char)*title))
            slug.text[length++] = (char)tolower((unsigned char)*title);
        else if (length && slug.text[length - 1] != '-')
            slug.text[length++] = '-';
    }
    if (length && slug.text[length - 1] != '-')
        slug.text[length] = '-';
    return slug;
}

typedef struct {
    Reproducer reproducer;
    Subject subject;
    Input input;
    Settings settings;
    Observer *observer;
} Candidate;

static bool open_candidate(const char *name, const Choice *choice, Candidate *candidate,
                           Error *error) {
    SubjectList subjects = {0};
    bool opened = reproducer_open(name, &candidate->reproducer, error) &&
                  (candidate->reproducer.is_finding || choice->target || choice->library ||
                   fail(error, "%s: not a finding, so --add needs --target too", name)) &&
                  reproducer_subjects(&candidate->reproducer, choice, &subjects, error);
    if (opened)
        candidate->subject = subjects.items[0];
    subject_list_free(&subjects);
    return opened &&
           reproducer_prepare(&candidate->reproducer, &candidate->subject, choice,
                              &candidate->input, &candidate->settings, error) &&
           (candidate->observer = observer_open(&candidate->subject, false, error));
}

static Fault fault_of(const Candidate *candidate, Bytes input) {
    const RunResult *run_result =
        observer_run_with(candidate->observer, input, &candidate->settings, RUN_FULL);
    const Fault *fault = reproducer_fault(&candidate->reproducer, &candidate->subject, run_result);
    return fault ? *fault : (Fault){0};
}

// Text is exact but for the header's generator word, which one tool reads.
static bool as_exact_text(const Candidate *candidate, const Fault *fault, Buffer *text) {
    Buffer again = {0};
    Error error = {""};
    bool is_exact = candidate->input.language == LANGUAGE_SPIRV &&
                    assembly_exact_text(buffer_bytes(&candidate->input.bytes), text) &&
                    assembly_to_binary(buffer_bytes(text), &again, NULL, &error);
    if (error.text[0])
        log_verbose("%s; the entry keeps the binary module", error.text);
    if (is_exact) {
        Fault from_text = fault_of(candidate, buffer_bytes(&again));
        is_exact = text_equal(from_text.id, fault->id);
    }
    buffer_free(&again);
    return is_exact;
}

static bool write_input(const Candidate *candidate, const char *folder, const Choice *choice,
                        json_t *record, Path *path, Error *error) {
    Bytes bytes = buffer_bytes(&candidate->input.bytes);
    Fault fault = fault_of(candidate, bytes);
    const char *file = path_name(candidate->reproducer.path.text);
    const char *title = fault.id[0]                        ? fault.title
                        : candidate->reproducer.is_finding ? candidate->reproducer.finding.title
                                                           : "";
    Path stem = path_format("%s%s", slug_of(title).text, fault.id);
    if (!fault.id[0])
        stem = path_format("%s%012" PRIx64, slug_of(*title ? title : file).text,
                           hash_bytes(bytes) >> 16);
    Buffer text = {0};
    bool is_text = as_exact_text(candidate, &fault, &text);
    Path input = path_format(
        "%s%s", stem.text, is_text ? ".spvasm" : input_extension(candidate->input.language, bytes));
    Path target_folder = path_join(folder, candidate->subject.target->name);
    *path = path_format("%s/%s.json", target_folder.text, stem.text);

    field_set_text(record, "title", *title ? title : file);
    field_set_text(record, "target", candidate->subject.target->name);
    field_set_text(record, "input", input.text);
    // The flags may have had --target-env among them.
    if (choice->environment || (choice->flags && candidate->settings.environment[0]))
        field_set_text(record, "environment", candidate->settings.environment);
    if (choice->flags)
        field_set_text(record, "flags", candidate->settings.flags);
    bool written =
        (!path_exists(path->text) || fail(error, "%s: the entry exists already", path->text)) &&
        folder_make(target_folder.text, error) &&
        file_write_durably(path_join(target_folder.text, input.text).text,
                           is_text ? buffer_bytes(&text) : bytes, error);
    buffer_free(&text);
    return written;
}

static bool record_results(RegressionEntry *entry, const char *library, unsigned jobs,
                           Error *error) {
    CheckPlan plan;
    size_t changed;
    Choice choice = {.target = library ? field_text(entry->record, "target") : NULL,
                     .library = library};
    bool done =
        regression_plan(&(RegressionCorpus){entry, 1, 0, {0}}, &choice, true, &plan, error) &&
        regression_run(&plan, jobs, error) && regression_update(&plan, &changed, error);
    regression_plan_free(&plan);
    return done;
}

bool regression_add(const char *folder, const char *name, const Choice *choice, unsigned jobs,
                    Path *path, Error *error) {
    Candidate candidate = {0};
    RegressionEntry entry = {path->text, document_create()};
    bool done = open_candidate(name, choice, &candidate, error) &&
                write_input(&candidate, folder, choice, entry.record, path, error);
    const Build *build = &candidate.subject.build;
    done = done && record_results(&entry, NULL, jobs, error) &&
           (!text_equal(build->version, LOCAL_BUILD) ||
            record_results(&entry, build_entry_file(build), jobs, error));
    json_decref(entry.record);
    observer_close(candidate.observer);
    input_free(&candidate.input);
    reproducer_close(&candidate.reproducer);
    return done;
}
