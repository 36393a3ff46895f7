// Decides which input of a regression corpus runs on which build.
#include "campaign/regression/check.h"

#include "base/log.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct {
    CheckPlan *plan;
    const Choice *choice;
    Subject chosen; // if the choice names one
    bool on_every_build;
    TextList listed_targets; // whose builds are in the plan's list
} Planner;

static size_t position_of(CheckPlan *plan, const Subject *subject) {
    size_t position = 0;
    while (position < plan->subjects.count &&
           !subject_equal(&plan->subjects.items[position], subject))
        position++;
    if (position == plan->subjects.count)
        subject_list_add(&plan->subjects, subject);
    return position;
}

static void add_check(CheckPlan *plan, Check check, const char *target, const char *build) {
    TEXT_FORMAT(check.subject_name, "%s@%s", target, build);
    ARRAY_PUSH(plan->checks, plan->count, plan->capacity, check);
}

// With --lib the library stands in for the builds, for each target whose entry point it has.
static void list_builds(Planner *planner, const char *name) {
    const Target *target = catalog_target(name);
    if (text_list_contains(&planner->listed_targets, name))
        return;
    text_list_add(&planner->listed_targets, name);
    SubjectList builds = {0};
    Subject local;
    Error error;
    if (!planner->choice->library)
        catalog_builds(target, &builds);
    else if (user_build_open(target, planner->choice->library, &local, &error))
        subject_list_add(&builds, &local);
    else
        log_verbose("%s; the entries for it are skipped", error.text);
    for (size_t i = 0; i < builds.count; i++)
        position_of(planner->plan, &builds.items[i]);
    subject_list_free(&builds);
}

static bool is_chosen(const Planner *planner, const char *target, const char *build) {
    const char *name = planner->choice->target;
    return !name || !planner->chosen.target ||
           (text_equal(planner->chosen.target->name, target) &&
            (!strchr(name, '@') || text_equal(planner->chosen.build.version, build)));
}

// A user's build that was asked for, and has no expectation of its own, should do what the newest
// release does.
static const json_t *expectation_for(const Planner *planner, const RegressionEntry *entry,
                                     const char *build) {
    const json_t *own = regression_expectation(entry, build);
    bool is_asked_for =
        planner->choice->library || text_equal(build, planner->chosen.build.version);
    if (own || !is_asked_for || catalog_is_release(build))
        return own;
    const char *newest = "", *version;
    json_t *expectation;
    json_object_foreach (json_object_get(entry->record, "expected"), version, expectation)
        if (catalog_is_release(version) && strverscmp(version, newest) > 0)
            newest = version;
    return regression_expectation(entry, newest);
}

static void plan_entry(Planner *planner, const RegressionEntry *entry) {
    CheckPlan *plan = planner->plan;
    const char *target = field_text(entry->record, "target");
    list_builds(planner, target);
    TextList covered = {0};
    for (size_t i = 0; i < plan->subjects.count; i++) {
        const Subject *subject = &plan->subjects.items[i];
        const char *build = subject->build.version;
        if (!text_equal(subject->target->name, target) || !is_chosen(planner, target, build))
            continue;
        Check check = {entry, entry->path, .subject = i,
                       .expected = expectation_for(planner, entry, build)};
        if (check.expected || planner->on_every_build)
            add_check(plan, check, target, build);
        text_list_add(&covered, build);
    }
    const char *build;
    json_t *expected;
    json_object_foreach (json_object_get(entry->record, "expected"), build, expected)
        if (!planner->choice->library && !planner->on_every_build &&
            !text_list_contains(&covered, build) && is_chosen(planner, target, build))
            add_check(plan, (Check){entry, entry->path, .subject = SIZE_MAX, .expected = expected},
                      target, build);
    text_list_free(&covered);
}

static bool claims_to_be_input(const char *path) {
    static const char *const extensions[] = {".spv", ".spvasm", ".ll", ".bc", ".mlir"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (strcasecmp(path_extension(path), extensions[i]) == 0)
            return true;
    return false;
}

static bool plan_bare_input(Planner *planner, const char *path, Error *error) {
    CheckPlan *plan = planner->plan;
    Reproducer reproducer = {.path = path_format("%s", path)};
    SubjectList subjects = {0};
    bool is_input = input_read(path, &reproducer.input, error);
    if (!is_input)
        log_verbose("%s", error->text);
    bool done = is_input || !claims_to_be_input(path);
    if (is_input && !planner->chosen.target)
        done = reproducer_subjects(&reproducer, planner->choice, &subjects, error);
    else if (is_input &&
             input_is_convertible(reproducer.input.language, planner->chosen.target->language))
        subject_list_add(&subjects, &planner->chosen);
    for (const Subject *at = subjects.items; at && at < subjects.items + subjects.count; at++)
        add_check(plan, (Check){.path = path, .subject = position_of(plan, at)}, at->target->name,
                  at->build.version);
    plan->skipped_files += !subjects.count;
    subject_list_free(&subjects);
    reproducer_close(&reproducer);
    return done;
}

static bool check_choice(Planner *planner, Error *error) {
    const Choice *choice = planner->choice;
    if (choice_is_one_subject(choice))
        return choice_subject(choice, &planner->chosen, error);
    SubjectList subjects = {0};
    bool is_usable = !choice->library || user_build_open_all(choice->library, &subjects, error);
    subject_list_free(&subjects);
    return is_usable;
}

bool regression_plan(const RegressionCorpus *corpus, const Choice *choice, bool on_every_build,
                     CheckPlan *plan, Error *error) {
    *plan = (CheckPlan){0};
    Planner planner = {.plan = plan, .choice = choice, .on_every_build = on_every_build};
    bool done = check_choice(&planner, error);
    for (size_t i = 0; done && i < corpus->count; i++) {
        const RegressionEntry *entry = &corpus->entries[i];
        done =
            on_every_build || json_object_size(json_object_get(entry->record, "expected")) ||
            fail(error, "%s: it expects nothing of any build; --update fills that in", entry->path);
        plan_entry(&planner, entry);
    }
    for (size_t i = 0; done && !on_every_build && i < corpus->other_files.count; i++)
        done = plan_bare_input(&planner, corpus->other_files.items[i], error);
    text_list_free(&planner.listed_targets);
    return done;
}

void regression_plan_free(CheckPlan *plan) {
    free(plan->checks);
    subject_list_free(&plan->subjects);
    shared_memory_destroy(&plan->memory);
}
