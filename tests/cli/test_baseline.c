// Only what the baseline does not show is new.
#include "tests/support/program.h"

#include <string.h>

static void build(const char *name, const char *flags) {
    run(0, "cc -O1 -shared -fPIC %s '%s/tests/support/revisions/revisions.c' -o %s", flags,
        SOURCE_DIR, name);
}

static void build_old(void) {
    enter_scratch_for_speed();
    build("old.so", "");
}

TestSuite(baseline, .init = build_old, .fini = leave_scratch);

#define FUZZ "spvhound fuzz --lib new.so --runs 100 -j1 --seed 1 --reduce-time 5m --out out "
#define AGAINST_OLD FUZZ "--baseline old.so --fail-on-new "

static void expect_all(const char *folder, const char *condition) {
    run(0, "jq -e '.findings | length > 0 and all(%s)' %s/summary.json", condition, folder);
}

Test(baseline, an_identical_copy_has_nothing_new_and_nothing_is_reduced) {
    run(0, "cp old.so new.so; " AGAINST_OLD);
    expect_all("out", ".status == \"known\" and .on_baseline == true");
    json_t *finding = only_finding("out");
    cr_expect_not(field_flag(finding, "reduced"));
    cr_expect_str_eq(field_text(json_object_get(finding, "baseline"), "verdict"), "signal");
    expect_text(run(1, "spvhound repro out/findings/* --baseline old.so"), "shows it too");
}

Test(baseline, a_stripped_crash_at_another_offset_is_not_new) {
    build("old.so", "-s");
    build("new.so", "-s -DPADDED");
    run(0, AGAINST_OLD);
    expect_text(run(1, "spvhound repro out/findings/* --lib old.so"), "not the fault");
}

Test(baseline, a_memory_error_that_the_baseline_survives_by_luck_is_not_new) {
    build("new.so", "-DUNLUCKY");
    run(0, AGAINST_OLD);
    expect_all("out", ".on_baseline == true");
    run(0, "grep -l SIGABRT out/findings/*/finding.json");
}

Test(baseline, an_old_signature_on_a_handled_input_is_new_until_the_baseline_has_it) {
    run(0, "cp old.so new.so; " AGAINST_OLD);
    Path id = path_format("%s", field_text(only_finding("out"), "id"));
    build("new.so", "-DWIDER");
    for (int night = 0; night < 2; night++) {
        run(1, AGAINST_OLD);
        expect_all("out", ".status == \"new\" and .on_baseline == false");
    }
    cr_expect_str_eq(field_text(only_finding("out"), "id"), id.text);
    cr_expect(field_flag(only_finding("out"), "reduced"));
    run(0, "spvhound repro out/findings/* --lib old.so");
    expect_text(run(1, "spvhound repro out/findings/* --baseline old.so"), "does not show it");

    run(0, "cp -r out without; " FUZZ "--fail-on-new --out without");
    expect_all("without", ".status == \"known\" and (has(\"on_baseline\") | not)");
    run(0, "cp new.so old.so; " AGAINST_OLD);
    expect_all("out", ".status == \"known\" and .on_baseline == true");
}

Test(baseline, one_shard_with_a_regression_fails_a_merge_in_any_order) {
    run(0, "cp old.so new.so; " AGAINST_OLD "--out quiet");
    build("new.so", "-DWIDER");
    run(1, AGAINST_OLD);
    run(1, "spvhound merge one quiet out --fail-on-new");
    run(1, "spvhound merge other out quiet --fail-on-rank 2");
    run(0, "diff one/findings/*/finding.json other/findings/*/finding.json; "
           "cmp one/findings/*/input.spv out/findings/*/input.spv");
    run(0, "cp new.so old.so; " AGAINST_OLD "; spvhound merge one out --fail-on-new");
}

Test(baseline, one_that_cannot_run_is_an_error) {
    run(0, "cp old.so new.so; head -c 3000 old.so > cut.so");
    build("broken.so", "-DBROKEN");
    expect_text(run(2, FUZZ "--baseline broken.so"), "finishes none");
    expect_text(run(2, FUZZ "--baseline cut.so"), "cut.so");
    expect_text(run(2, FUZZ "--baseline ./missing.so"), "missing.so");
    expect_text(run(2, FUZZ "--baseline ''"), "--baseline needs");
    expect_text(run(2, "spvhound fuzz val --baseline old.so --runs 1 --out out"), "for val");
    cr_expect_not(path_exists("out"));
}

static const char *aimed_functions(const char *folder) {
    return run(
        0, "jq -j '.targets[0].aim[] | \"\\(.function) \\(.why) \\(.reached);\"' %s/summary.json",
        folder);
}

Test(baseline, code_that_has_only_moved_has_not_changed) {
    build("new.so", "-DPADDED");
    run(0, AGAINST_OLD "--runs 0");
    cr_expect_str_eq(aimed_functions("out"), "added_function changed false;");
    run(0, "strip old.so new.so; " AGAINST_OLD "--runs 0");
    cr_expect_str_eq(aimed_functions("out"), "added_function changed false;");
}

Test(baseline, it_tries_the_bounds_of_changed_code_and_says_what_it_has_reached) {
    build("new.so", "-DOFF_BY_ONE -DPADDED");
    const char *text = run(1, AGAINST_OLD "--runs 1000");
    expect_text(text, "  reached      check_constant");
    expect_text(text, "  not reached  never_called");
    run(0, "jq -se 'map(select(.status == \"new\")) | length == 1 and (.[0] | "
           "(.title | test(\"SIGFPE\")) and .mutation == \"boundary-value\" and "
           ".changed_functions == [\"check_constant\"])' out/findings/*/finding.json");
    run(0, "spvhound merge merged out");
    cr_expect_str_eq(aimed_functions("merged"),
                     "added_function changed false;"
                     "check_constant changed true;never_called changed false;");
}

Test(baseline, a_focus_aims_by_name_and_needs_no_baseline) {
    build("new.so", "-DOFF_BY_ONE");
    expect_text(run(0, FUZZ "--runs 1000 --focus k_const"), "SIGFPE");
    cr_expect_str_eq(aimed_functions("out"), "check_constant focus true;");
    cr_expect_null(strstr(run(0, FUZZ "--runs 1000 --out unaimed"), "SIGFPE"));
    expect_text(run(2, FUZZ "--focus k_const --focus Misspelt"), "no function has 'Misspelt'");
}

#define REJECTED_BY_OLD SOURCE_DIR "/tests/oracles/inputs/false-rejection.spvasm"

Test(baseline, a_change_of_verdict_is_reported_in_both_directions) {
    expect_text(run(1, "spvhound repro '%s' --env vulkan1.1 --target val@2026.4 --baseline 2023.1",
                    REJECTED_BY_OLD),
                "Now accepts what the baseline rejects");
    run(0, "spvhound repro '%s' --env vulkan1.1 --target val@2023.1 --baseline 2023.1",
        REJECTED_BY_OLD);
    run(0, "spvhound reduce '%s' --env vulkan1.1 --target val@2023.1 --baseline 2026.4 -o seed.spv",
        REJECTED_BY_OLD);

#define SEED_ALONE                                                                                 \
    "spvhound fuzz val@2023.1 --no-default-seeds --seeds seed.spv --runs 0 --out out "
    run(1, SEED_ALONE "--baseline 2026.4 --fail-on-rank 1");
    json_t *finding = only_finding("out");
    expect_text(field_text(finding, "title"), "Now rejects what the baseline accepts");
    cr_expect_str_eq(field_text(json_object_get(finding, "stock"), "result"), "confirmed");
    expect_text(run(1, "spvhound repro out/findings/*"), "changed-verdict");
    expect_text(run(0, SEED_ALONE "--fail-on-new"), "it needs --baseline");
    run(0, SEED_ALONE "--baseline 2023.1 --fail-on-new");
    expect_all("out", ".status == \"known\" and .on_baseline == true");
}

Test(baseline, a_change_of_result_is_wrong_code_one_way_and_a_low_ranked_fix_the_other) {
    const char *text =
        run(1, "spvhound repro $CASES/negate-udiv.spvasm --passes=--simplify-instructions "
               "--target opt@2023.1 --baseline 2026.4");
    expect_text(text, "wrong-code, rank 1");
    expect_text(text, "does not show it");
    cr_expect_null(strstr(text, "changed-result"));
    run(0, "spvhound reduce $CASES/negate-udiv.spvasm --passes=--simplify-instructions "
           "--target opt@2026.4 --baseline 2023.1 --time 0 -o seed.spv");

#define OPT_SEED                                                                                   \
    "spvhound fuzz opt@2026.4 --baseline 2023.1 --no-default-seeds --seeds seed.spv --runs 0 "     \
    "--reduce-time 0 --out out "
    run(0, OPT_SEED "--fail-on-rank 3");
    run(1, OPT_SEED "--fail-on-rank 4");
    json_t *finding = only_finding("out");
    cr_expect_str_eq(field_text(finding, "kind"), "changed-result");
    cr_expect_str_eq(field_text(json_object_get(finding, "stock"), "result"), "confirmed");
    expect_text(run(2, OPT_SEED "--fail-on-rank 0"), "from 1 to 4");
}
