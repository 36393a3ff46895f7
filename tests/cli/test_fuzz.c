#include "tests/support/program.h"
#include "tests/support/tools.h"

#include <string.h>

#define UNRULY_CAMPAIGN "spvhound fuzz --lib \"$UNRULY_LIB\" --runs 200 -j1 --seed 1 --out out"

TestSuite(fuzz, .init = enter_scratch, .fini = leave_scratch);

static json_t *figures_of(const char *folder) {
    return first_of(read_json(path_join(folder, "summary.json").text), "targets");
}

Test(fuzz, leaves_findings_that_are_reduced_checked_and_reproduced) {
    run(0, "mkdir seeds; cp \"$CASES\"/{iadd-on-bool,callee-is-constant}.spvasm seeds; mkdir none");
    const char *text = run(1, "spvhound fuzz spirv-to-llvm@15 --seeds seeds --no-default-seeds "
                              "--runs 0 --known none --fail-on-new");
    expect_text(text, "2 new");
    expect_text(text, "spvhound repro spvhound-out/findings/");
    Path folder = finding_of_kind("spvhound-out", "assertion");
    json_t *finding = read_json(path_join(folder.text, "finding.json").text);
    cr_expect(field_is(finding, "target", "spirv-to-llvm") && field_is(finding, "build", "15"));
    cr_expect(json_is_false(json_object_get(finding, "input_valid")));
    cr_expect(field_is(finding, "reproducibility", "reproducible"));
    cr_expect(field_is(json_object_get(finding, "stock"), "result", "confirmed"));
    cr_expect_geq(json_array_size(json_object_get(finding, "builds")), 2);
    for (const char *const *name = (const char *[]){folder.text, path_name(folder.text), NULL};
         *name; name++)
        expect_text(run(1, "spvhound repro %s", *name), field_text(finding, "id"));

    // The report alone is enough: its first block is the input, and its second the commands.
    text =
        run(128 + 6,
            "awk '/^```/ {n++; next} n == 1 {print >\"input.spvasm\"} n == 3' %s/report.md >steps; "
            ". ./steps; exit $?",
            folder.text);
    expect_text(text, "Assertion");
}

Test(fuzz, faults_of_the_regression_corpus_are_known) {
    run(0, "spvhound fuzz spirv-to-llvm@15 --seeds \"$CASES/iadd-on-bool.spvasm\" "
           "--no-default-seeds --runs 0 --fail-on-new --out out");
    cr_assert_eq(count_of_status("out", "known"), 1);
}

Test(fuzz, a_finding_is_new_then_known_then_fixed_and_new_if_it_returns) {
    run(1, "UNRULY=crash " UNRULY_CAMPAIGN " --fail-on-new");
    cr_assert_eq(count_of_status("out", "new"), 2);
    Path record = path_join(finding_of_kind("out", "signal").text, "finding.json");
    uint64_t hits = field_count(read_json(record.text), "hits");
    cr_expect_gt(hits, 1);
    run(0, "UNRULY=crash " UNRULY_CAMPAIGN " --fail-on-new");
    cr_assert_eq(count_of_status("out", "known"), 2);
    cr_expect_gt(field_count(read_json(record.text), "hits"), hits);
    run(0, UNRULY_CAMPAIGN " --fail-on-new");
    cr_assert_eq(count_of_status("out", "fixed"), 2);
    run(1, "UNRULY=crash " UNRULY_CAMPAIGN " --fail-on-new");
    cr_assert_eq(count_of_status("out", "new"), 2);
}

Test(fuzz, a_fault_that_comes_and_goes_is_flaky_and_fails_no_job) {
    run(0, "UNRULY=$PWD/count " UNRULY_CAMPAIGN " --fail-on-new");
    cr_assert_eq(count_of_status("out", "flaky"), 1);
}

TestSuite(fuzz_validator, .init = enter_scratch_for_speed, .fini = leave_scratch);

Test(fuzz_validator, a_seed_and_a_run_count_repeat_exactly) {
    const char *command = "spvhound fuzz val --runs 3000 -j1";
    run(0, "%s --seed 7 --out a; %s --seed 7 --out b", command, command);
    run(0, "diff -r -x finding.json -x summary.json -x report.html a b");
    cr_expect_eq(field_count(figures_of("a"), "runs"), 3000);
    cr_expect(json_equal(json_object_get(figures_of("a"), "mutations"),
                         json_object_get(figures_of("b"), "mutations")));
    run(1, "%s --seed 8 --out c; diff -r a/corpus c/corpus", command);
}

Test(fuzz_validator, coverage_replays_to_what_the_campaign_counted_and_bytes_reach_less) {
    require_subject("val@2026.4");
    const char *command = "spvhound fuzz val --runs 3000 -j1 --seed 1 --reduce-time 0";
    run(0, "%s --out ours; %s --out bytes --byte-mutations", command, command);
    run(0, "spvhound coverage ours --target val --json >coverage.json");
    json_t *coverage = read_json("coverage.json"), *ours = figures_of("ours");
    cr_expect_eq(field_count(coverage, "rule_count"), 2243);
    cr_expect_geq(field_real(coverage, "rules"), field_real(ours, "rules") * 0.99);
    cr_expect_gt(field_count(ours, "rules"), 2 * field_count(figures_of("bytes"), "rules"));
    cr_expect_not_null(json_object_get(first_of(coverage, "functions"), "unreached_rules"));
    expect_text(run(0, "spvhound coverage ours --target val --function RawAccess"),
                "ValidateRawAccessChain");
}

Test(fuzz_validator, without_feedback_no_mutant_is_kept) {
    run(0, "spvhound fuzz val --runs 0 -j1 --out seeds; "
           "spvhound fuzz val --runs 500 -j1 --seed 1 --no-feedback --out blind; "
           "diff -r seeds/corpus blind/corpus");
    cr_expect_gt(field_count(figures_of("blind"), "blocks"),
                 field_count(figures_of("seeds"), "blocks"));
}

Test(fuzz_validator, resuming_prunes_the_corpus_but_keeps_its_coverage_and_the_users_files) {
    const char *command = "spvhound fuzz val --seed 1 --reduce-time 0 --out out";
    run(0, "%s --runs 3000 -j2; cp $(ls out/corpus/val/* | tail -1) out/corpus/val/mine.spv",
        command);
    json_t *first = figures_of("out");
    run(0, "%s --runs 0 -j1", command);
    json_t *second = figures_of("out");
    cr_expect_gt(field_count(second, "pruned"), 0);
    cr_expect_lt(field_count(second, "corpus_size"), field_count(first, "corpus_size"));
    run(0, "%s --runs 0 -j1", command);
    cr_expect_geq(field_real(figures_of("out"), "blocks"), field_real(first, "blocks") * 0.99);
    cr_expect(path_exists("out/corpus/val/mine.spv"));
}

Test(fuzz_validator, several_targets_share_one_job) {
    run(0, "spvhound fuzz val dis --cpu-time 3s -j1 --seed 1 --reduce-time 0 --out out");
    json_t *targets = json_object_get(read_json("out/summary.json"), "targets");
    cr_assert_eq(json_array_size(targets), 2);
    for (size_t i = 0; i < 2; i++)
        cr_expect_gt(field_count(json_array_get(targets, i), "blocks"), 0);
}

Test(fuzz_validator, a_users_own_build_has_coverage_too) {
    run(0, "cp -L %s mine.so", require_subject("val@2023.1").build.library);
    run(0, "spvhound fuzz --lib mine.so --runs 300 -j1 --seed 1 --reduce-time 0 --out out");
    json_t *figures = figures_of("out");
    cr_expect(field_is(figures, "target", "val") && field_is(figures, "build", "local"));
    cr_expect_gt(field_count(figures, "blocks"), field_count(figures, "seed_blocks"));
}

Test(fuzz_validator, a_terminal_gets_a_live_line_and_a_pipe_gets_none) {
    const char *command = "spvhound fuzz --lib $UNRULY_LIB --time 1s -j1 --out out";
    const char *text = run(0, "TERM=xterm script -qec \"%s\" /dev/null", command);
    expect_text(text, "\r0:0");
    expect_text(text, "runs/s | ");
    cr_expect_null(strpbrk(run(0, "TERM=xterm %s", command), "\r\033"));
}

Test(fuzz, a_crash_in_stripped_llvm_is_titled_by_its_pass) {
    require_subject("llc@22");
    run(0, "mkdir seeds; echo 'define available_externally spir_kernel void @k() { ret void }' "
           ">seeds/k.ll; echo 'define spir_kernel void @k() { ret void }' >seeds/clean.ll");
    run(0, "spvhound fuzz llc@22 --no-default-seeds --seeds seeds --runs 1 -j1 --seed 1 --out out");
    expect_text(run(0, "head -qn1 out/findings/*/report.md"), "# llc, in the pass 'SPIRV ");
}
