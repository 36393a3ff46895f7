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

#define RESUME "spvhound fuzz spirv-to-llvm@15 --no-default-seeds --runs 0 -j1 --fail-on-new "
#define TODAYS_ID "8a613bcf5fbe"
#define FORMER_ID "0123456789ab"

// As if the release had given this fault another id.
static void change_the_stored_id(void) {
    run(0,
        "sed -i s/" TODAYS_ID "/" FORMER_ID "/ campaign/summary.json campaign/findings/*/*.json; "
        "sed -i 's/\"" TODAYS_ID "/\"" FORMER_ID "/' regression/*/*.json; "
        "mv campaign/findings/{" TODAYS_ID "," FORMER_ID "}; mkdir none");
}

Test(stored, a_finding_whose_id_changes_stays_known_and_its_old_id_resolves) {
    change_the_stored_id();
    run(0, "cp -r campaign old");
    expect_text(run(1, "spvhound repro campaign/findings/" FORMER_ID " --json 2>&1 >result.json"),
                "recorded this fault as " FORMER_ID);
    json_t *result = first_of(read_json("result.json"), "results");
    cr_expect_str_eq(json_string_value(first_of(result, "aliases")), FORMER_ID);

    // The seed makes a job find it under today's id, before the triage meets the old one.
    expect_text(run(0, RESUME "--known none --seeds old/findings/" FORMER_ID "/input.spv "
                              "--out campaign"),
                FORMER_ID " now has the id " TODAYS_ID);
    cr_expect_eq(count_of_status("campaign", "known"), 3);
    json_t *finding = read_json("campaign/findings/" FORMER_ID "/finding.json");
    cr_expect_str_eq(field_text(finding, "id"), TODAYS_ID);
    cr_expect_str_eq(field_text(finding, "first_seen"), "2026-12-25T14:37:47Z");
    cr_expect_eq(field_count(finding, "hits"), 3);
    run(0, RESUME "--known none --out campaign; mv campaign spvhound-out");
    run(1, "spvhound repro " FORMER_ID);

    run(0, "spvhound merge a old spvhound-out --fail-on-new; spvhound merge b spvhound-out; "
           "spvhound merge b old; diff -r a/findings b/findings; test -L a/findings/" FORMER_ID);
    cr_expect_eq(count_of_status("a", "known"), 3);
}

Test(stored, a_regression_entry_whose_id_changes_passes_and_still_makes_its_fault_known) {
    change_the_stored_id();
    const char *regress = "spvhound regress regression --target spirv-to-llvm@15";
    const char *text = run(0, "%s --junit junit.xml", regress);
    expect_text(text,
                "recorded assertion " FORMER_ID ", and this one calls it assertion " TODAYS_ID);
    expect_text(text, "1 reassessed");
    expect_text(run(0, "cat junit.xml"), "failures=\"0\"");
    run(0, RESUME "--known regression --seeds regression/*/*.spvasm --out fresh");
    cr_expect_eq(count_of_status("fresh", "known"), 1);

    run(0, "%s --update; grep -A1 aliases regression/*/*.json | grep " FORMER_ID, regress);
    expect_text(run(0, "%s", regress), "1 known faults that still fail");
    // Today's oracles recorded that, so another id is now the tool's doing.
    expect_text(run(1, "sed -i 's/\"" TODAYS_ID "/\"0/' regression/*/*.json; %s", regress),
                "1 regressed");
}

// As if the release had seen a fault where today's oracles see none.
Test(stored, a_fault_that_is_no_longer_reported_is_not_called_fixed) {
    run(0, "printf '%%s\\n' 'target triple = \"spir64\"' >sound.ll; "
           "cp sound.ll campaign/findings/edfff6bb4c90/input.ll");
    expect_text(run(0,
                    "spvhound fuzz llvm-to-spirv@15 --no-default-seeds --runs 0 -j1 --fail-on-new "
                    "--out campaign"),
                "an earlier spvhound recorded it");
    cr_expect_eq(count_of_status("campaign", "fixed"), 0);
    cr_expect_eq(field_count(read_json("campaign/findings/edfff6bb4c90/finding.json"), "rank"), 4);

    run(0, "mkdir entries; cp sound.ll entries; echo '{\"format\": 1, \"target\": "
           "\"llvm-to-spirv\", \"input\": \"sound.ll\", \"validator\": \"2023.1\", \"expected\": "
           "{\"15\": {\"result\": \"invalid-output\", \"id\": \"1\"}}}' >entries/sound.json");
    expect_text(run(0, "spvhound regress entries"), "1 reassessed");
    // No oracle is needed to see that a crash is gone.
    expect_text(run(1, "sed -i s/invalid-output/signal/ entries/*.json; spvhound regress entries"),
                "1 newly fixed");
}

Test(stored, a_fix_that_an_older_build_was_taken_to_prove_is_undone) {
    run(0, "sed -i 's/\"status\": \"new\"/\"status\": \"fixed\"/; s/\"reduced\"/\"fixed_in\": "
           "\"14\", &/' campaign/findings/" TODAYS_ID "/finding.json; rm campaign/summary.json; "
           "spvhound merge merged campaign");
    cr_expect_eq(count_of_status("merged", "fixed"), 0);
    run(0,
        "rm -r campaign/findings/edfff6bb4c90; mkdir none; " RESUME "--known none --out campaign");
    cr_expect_eq(count_of_status("campaign", "known"), 2);
}

Test(stored, fields_that_this_version_does_not_know_are_kept) {
    run(0, "sed -i 's/\"signature\"/\"outer\": [1], &/; s/\"command\"/\"in_stock\": 2, &/; "
           "s/\"checked\"/\"in_shard\": 3, &/' campaign/findings/" TODAYS_ID "/finding.json");
    run(0, RESUME "--out campaign; spvhound merge merged campaign");
    run(0, "for key in outer in_stock in_shard; do grep $key merged/findings/" TODAYS_ID
           "/finding.json; done");
}
