// Each suppression has a folder here, with inputs that it covers (covered*) and near ones that it
// must not (near*). A comment "Subject: NAME@BUILD" in each says where it runs.
#include "base/memory.h"
#include "harness/input/input.h"
#include "harness/observe/suppressions.h"
#include "oracles/suppression_switch.h"
#include "tests/support/tools.h"

#include <criterion/criterion.h>
#include <criterion/parameterized.h>
#include <stdlib.h>

#define FIXTURES SOURCE_DIR "/tests/harness/suppressions"

enum { SUPPRESSIONS_MAX = 200 };

typedef struct {
    Observer *observer;
    Buffer input;
} Fixture;

static Fixture fixture_open(const char *path) {
    Error error;
    Buffer text = {0};
    char name[SUBJECT_NAME_MAX] = "";
    cr_assert(file_read(path, INPUT_SIZE_MAX, &text, &error), "%s", error.text);
    const char *comment = strstr(buffer_text(&text), "Subject: ");
    cr_assert(comment && sscanf(comment, "Subject: %95s", name) == 1, "%s names no subject", path);
    buffer_free(&text);
    // What is valid is the newest validator's to say.
    require_subject("val@2026.4");
    Subject subject = require_subject(name);
    Fixture fixture = {observer_open(&subject, false, &error), load_input(path)};
    cr_assert(fixture.observer, "%s", error.text);
    return fixture;
}

static const RunResult *fixture_run(const Fixture *fixture) {
    return observer_run(fixture->observer, buffer_bytes(&fixture->input), RUN_FULL);
}

static void fixture_close(Fixture *fixture) {
    observer_close(fixture->observer);
    buffer_free(&fixture->input);
}

static const Fault *fault_covered_by(const RunResult *result, const Suppression *suppression) {
    FOR_EACH_FAULT (fault, &result->suppressed)
        if (fault->suppression == suppression)
            return fault;
    return NULL;
}

static void expect_covered(const Suppression *suppression, const char *path) {
    Fixture fixture = fixture_open(path);
    const Fault *covered = fault_covered_by(fixture_run(&fixture), suppression);
    cr_assert(covered, "%s is not covered", path);
    Fault fault = *covered;
    suppression_set(suppression, false);
    cr_expect(fault_list_find(&fixture_run(&fixture)->faults, fault.id),
              "%s gives no finding without its suppression", path);
    suppression_set(suppression, true);
    fixture_close(&fixture);
}

// Where the near input has no fault of its own, it is tried with that of the covered one. Only a
// suppression that tests the input can pass that.
static void expect_not_covered(const Suppression *suppression, const char *path,
                               const char *covered_path) {
    Fixture near = fixture_open(path), covered = fixture_open(covered_path);
    const RunResult *result = fixture_run(&near);
    cr_expect_eq(result->suppressed.count, 0, "%s is suppressed", path);
    if (!result->faults.count) {
        cr_expect_eq(result->observation.input_validity, VALIDITY_VALID, "%s is not valid", path);
        const RunResult *covered_result = fixture_run(&covered);
        Observation mixed = result->observation;
        mixed.tool = covered_result->observation.tool;
        cr_expect_not(suppression->covers(&mixed, fault_covered_by(covered_result, suppression)),
                      "a fault on %s would be covered", path);
    }
    fixture_close(&near);
    fixture_close(&covered);
}

ParameterizedTestParameters(suppressions, cover_their_fixtures_and_no_near_one) {
    static size_t indexes[SUPPRESSIONS_MAX];
    size_t count = 0;
    for (; count < SUPPRESSIONS_MAX && suppression_at(count); count++)
        indexes[count] = count;
    return cr_make_param_array(size_t, indexes, count);
}

// NOLINTNEXTLINE(readability-non-const-parameter): Criterion's macro declares the type.
ParameterizedTest(size_t *index, suppressions, cover_their_fixtures_and_no_near_one) {
    const Suppression *suppression = suppression_at(*index);
    // For work on a few of them.
    const char *only = getenv("SPVHOUND_TEST_SUPPRESSIONS");
    if (only && !strstr(only, suppression->name) && !text_equal(only, suppression->target))
        return;
    TextList paths = {0};
    Error error;
    cr_assert(folder_walk(path_join(FIXTURES, suppression->name).text, &paths, &error), "%s",
              error.text);
    text_list_sort(&paths);
    cr_assert(paths.count >= 2 && text_starts_with(path_name(paths.items[0]), "covered") &&
                  text_starts_with(path_name(paths.items[paths.count - 1]), "near"),
              "%s needs a covered and a near fixture", suppression->name);
    for (size_t i = 0; i < paths.count; i++) {
        if (text_starts_with(path_name(paths.items[i]), "covered"))
            expect_covered(suppression, paths.items[i]);
        else
            expect_not_covered(suppression, paths.items[i], paths.items[0]);
    }
    text_list_free(&paths);
}

static bool is_listed_by_owner(const Suppression *wanted) {
    const Suppression *each;
    size_t namesakes = 0;
    bool is_listed = false;
    for (size_t i = 0; (each = suppression_at(i)); i++) {
        namesakes += text_equal(each->name, wanted->name);
        is_listed = is_listed || each == wanted;
    }
    return is_listed && namesakes == 1;
}

Test(suppressions, each_has_one_owner_a_name_of_its_own_and_a_reason) {
    for (size_t i = 0; i < target_count; i++) {
        const Profile *profile = target_table[i]->profile;
        for (const Suppression *const *each = profile ? profile->suppressions : NULL; each && *each;
             each++) {
            cr_expect(is_listed_by_owner(*each), "%s", (*each)->name);
            cr_expect(text_ends_with((*each)->reason, "."), "%s", (*each)->name);
        }
    }
}

Test(suppressions, a_switch_turns_off_one_or_all) {
    Error error;
    cr_assert(suppression_turn_off(suppression_at(0)->name, &error));
    cr_expect_not(suppression_is_on(suppression_at(0)));
    cr_expect(suppression_is_on(suppression_at(1)));
    cr_assert(suppression_turn_off("all", &error));
    cr_expect_not(suppression_is_on(suppression_at(1)));
    cr_expect_not(suppression_turn_off("nonesuch", &error));
    cr_expect(strstr(error.text, "nonesuch"));
}
