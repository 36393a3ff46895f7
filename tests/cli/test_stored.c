// What a release wrote must open in every later one. Never regenerate a folder of stored/: a new
// format gets a new folder. Reports are left out, and the corpus and coverage are samples.
#include "tests/support/program.h"

static void copy_stored(void) {
    enter_scratch();
    run(0, "cp -r '%s'/tests/cli/stored/format-1/* .", SOURCE_DIR);
}

TestSuite(stored, .init = copy_stored, .fini = leave_scratch);

static const char *const IDS[] = {"8a613bcf5fbe", "a98040e9b1d1", "edfff6bb4c90"};

Test(stored, findings_reproduce_under_their_ids) {
    for (size_t i = 0; i < sizeof IDS / sizeof *IDS; i++) {
        run(1, "spvhound repro campaign/findings/%s --json >result.json", IDS[i]);
        cr_expect_str_eq(field_text(first_of(read_json("result.json"), "results"), "id"), IDS[i]);
    }
}

Test(stored, a_campaign_reports_merges_and_resumes) {
    run(0, "spvhound report campaign; spvhound merge merged campaign");
    run(0, "diff -r campaign/corpus merged/corpus; ls merged/coverage/llvm-to-spirv@15.json");
    run(0,
        "spvhound fuzz spirv-to-llvm@15 --no-default-seeds --runs 1 -j1 --seed 1 --out campaign");
    run(1, "test -e campaign/damaged");
    for (size_t i = 0; i < sizeof IDS / sizeof *IDS; i++) {
        run(0, "grep -q %1$s merged/report.html; grep -q %1$s campaign/report.html", IDS[i]);
        json_t *finding = read_json(path_format("campaign/findings/%s/finding.json", IDS[i]).text);
        cr_expect_str_eq(field_text(finding, "status"), "known");
    }
}

Test(stored, a_regression_entry_still_runs) {
    expect_text(run(0, "spvhound regress regression --target spirv-to-llvm@15"),
                "1 known faults that still fail");
}
