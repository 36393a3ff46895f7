// How the commands show, count and turn off a suppression.
#include "tests/support/program.h"
#include "tests/support/tools.h"

#define NAME "no-entry-point"
#define CAMPAIGN "spvhound fuzz link@2023.1 --no-default-seeds --seeds seeds --runs 0 -j1"

// Linking drops the capability that lets these modules do without an entry point.
static void write_seeds(void) {
    enter_scratch();
    run(0, "mkdir seeds; printf '%%s\\n' '; Version: 1.0' 'OpCapability Shader' "
           "'OpCapability Linkage' 'OpMemoryModel Logical GLSL450' >seeds/small.spvasm; "
           "(cat seeds/small.spvasm; echo '%%bool = OpTypeBool') >seeds/large.spvasm");
}

TestSuite(suppressed, .init = write_seeds, .fini = leave_scratch);

static json_t *only_suppression(const char *folder) {
    json_t *summary = read_json(path_join(folder, "summary.json").text);
    cr_assert_eq(json_array_size(json_object_get(summary, "suppressions")), 1);
    return first_of(summary, "suppressions");
}

Test(suppressed, repro_names_it_and_the_switch_turns_it_off) {
    const char *input = "seeds/large.spvasm --target link@2023.1";
    expect_text(run(0, "spvhound repro %s", input), "--no-suppress " NAME " reports it");
    run(0, "spvhound repro %s --json >result.json", input);
    json_t *entry = first_of(first_of(read_json("result.json"), "results"), "suppressed");
    cr_expect_str_eq(field_text(entry, "name"), NAME);
    expect_text(run(0, "spvhound targets --suppressions"), field_text(entry, "reason"));
    expect_text(run(0, "spvhound targets --suppressions --json"), "\"" NAME "\"");

    const char *text = run(1, "spvhound repro %s --no-suppress " NAME, input);
    expect_text(text, field_text(entry, "id"));
    expect_text(text, "--no-suppress " NAME " -o reduced.spv");
    run(1, "spvhound repro %s --no-suppress all", input);
    run(0, "spvhound repro %s --no-suppress missing-feature", input);
    expect_text(run(2, "spvhound repro %s --no-suppress typo", input), "named 'typo'");
    expect_text(run(2, "spvhound reduce %s -o small.spv", input), "--no-suppress " NAME);
    run(0, "spvhound reduce %s -o small.spv --no-suppress missing-feature --no-suppress " NAME,
        input);
}

Test(suppressed, campaigns_count_it_and_keep_the_smallest_example) {
    expect_text(run(0, CAMPAIGN " --fail-on-new --out a"), NAME);
    cr_expect_eq(field_count(only_suppression("a"), "hits"), 2);
    cr_expect(field_is(only_suppression("a"), "target", "link"));
    Path example = path_join("a", field_text(only_suppression("a"), "example"));
    expect_text(run(0, "spvhound repro %s", example.text), NAME);
    run(1, "grep OpTypeBool a/suppressed/*/report.md");
    run(0, "grep -q '\"suppression\":\"" NAME "\"' a/report.html");

    run(0, "rm -r a/corpus seeds/small.spvasm; " CAMPAIGN " --out a; " CAMPAIGN " --out b");
    cr_expect_eq(field_count(only_suppression("a"), "hits"), 3);
    run(0, "spvhound merge ab a b a; spvhound merge ba b a; diff -r ab ba");
    cr_expect_eq(field_count(only_suppression("ab"), "hits"), 4);
    run(0, "cmp %s ab/suppressed/*/input.spv", example.text);
}

// A user's own build, since only there could the next run pass for a fix.
Test(suppressed, a_finding_that_it_covers_again_is_not_fixed) {
    Path campaign = path_format("spvhound fuzz link --lib %s --no-default-seeds --seeds seeds "
                                "--runs 0 -j1 --fail-on-new --out out",
                                require_subject("link@2023.1").build.library);
    run(1, "%s --no-suppress " NAME, campaign.text);
    expect_text(run(0, "%s", campaign.text), "the suppression " NAME " covers");
    cr_expect_str_eq(field_text(only_finding("out"), "status"), "known");
    run(0, "%s --no-suppress all", campaign.text);
    cr_expect_str_empty(field_text(only_finding("out"), "check_note"));
}

Test(suppressed, a_regression_entry_that_it_covers_is_not_newly_fixed) {
    const char *regress = "spvhound regress corpus --target link@2023.1";
    run(0, "%s --add seeds/small.spvasm --no-suppress " NAME, regress);
    expect_text(run(0, "%s", regress), "which the suppression " NAME " now covers");
    run(0, "%s --update", regress);
    expect_text(run(0, "%s", regress), "1 known faults that still fail");
    expect_text(run(0, "%s --no-suppress all", regress), "1 known faults that still fail");
}
