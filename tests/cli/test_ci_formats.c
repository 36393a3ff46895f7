#include "tests/support/program.h"

#include <string.h>

#define ALL_FORMATS "--markdown out.md --junit out.xml --sarif out.sarif"
#define HOSTILE "<img src=x>|{0} [a](b) ]]> ```\n</details>\x01\xff"

static void store(const char *id, const char *group, const char *status, int rank, json_t *lines) {
    json_t *finding =
        json_pack("{s:i, s:s, s:s, s:s, s:i, s:s, s:s, s:s, s:s, s:o, s:o, s:o*}", "format", 1,
                  "id", id, "group", group, "status", status, "rank", rank, "target", "custom",
                  "build", "local", "kind", "signal", "input", "input.spv", "title",
                  document_text(HOSTILE), "detail", document_text(HOSTILE), "source_lines", lines);
    run(0, "mkdir -p out/findings/%s; touch out/findings/%s/input.spv", id, id);
    Error error;
    cr_assert(
        document_write(path_format("out/findings/%s/finding.json", id).text, finding, &error));
    json_decref(finding);
}

// Two new groups, of which one has a stack in a member that does not lead, and a known one.
static void make_campaign(void) {
    enter_scratch();
    run(0, "mkdir -p 'src/a b'; touch 'src/a b/#.c'; "
           "spvhound fuzz --lib \"$UNRULY_LIB\" --runs 5 -j1 --seed 1 --out out");
    char folder[PATH_MAX];
    cr_assert(realpath("src", folder));
    store("aaaaaaaaaaaa", "aaaaaaaaaaaa", "new", 1, NULL);
    store("bbbbbbbbbbbb", "aaaaaaaaaaaa", "new", 2,
          json_pack("[{s:s, s:s, s:i}, {s:s, s:s+, s:i}]", "function", "inner", "file",
                    "/elsewhere/x.h", "line", 3, "function", "outer", "file", folder,
                    "/../src/a b/#.c", "line", 7));
    store("cccccccccccc", "cccccccccccc", "new", 3, NULL);
    store("dddddddddddd", "dddddddddddd", "known", 1, NULL);
}

TestSuite(ci_formats, .init = make_campaign, .fini = leave_scratch);

static json_t *sarif_run(void) {
    json_t *log = json_load_file("out.sarif", 0, NULL);
    static json_t *kept; // for the leak check
    json_decref(kept);
    kept = log;
    cr_assert(field_is(log, "version", "2.1.0"));
    return first_of(log, "runs");
}

static json_t *physical_location(json_t *location) {
    return json_object_get(location, "physicalLocation");
}

static const char *uri_of(json_t *location) {
    return field_text(json_object_get(physical_location(location), "artifactLocation"), "uri");
}

Test(ci_formats, each_new_group_is_one_result_at_its_line_in_the_checkout) {
    run(0, "rm out/report.html; spvhound report out --source src " ALL_FORMATS);
    cr_expect_not(path_exists("out/report.html"));
    json_t *results = json_object_get(sarif_run(), "results");
    cr_assert_eq(json_array_size(results), 2);
    json_t *first = json_array_get(results, 0), *location = first_of(first, "locations");
    cr_expect_str_eq(uri_of(location), "a%20b/%23.c");
    cr_expect_eq(field_count(json_object_get(physical_location(location), "region"), "startLine"),
                 7);
    cr_expect_str_eq(
        uri_of(json_object_get(first_of(first_of(first, "stacks"), "frames"), "location")),
        "file:///elsewhere/x.h");
    expect_text(uri_of(first_of(json_array_get(results, 1), "locations")),
                "/out/findings/cccccccccccc/input.spv");

    const char *xml = run(0, "cat out.xml");
    expect_text(xml, "tests=\"4\" failures=\"2\" errors=\"0\" skipped=\"1\"");
    expect_text(xml, "file=\"a b/#.c\" line=\"7\"");
    const char *page = run(0, "cat out.md");
    expect_text(page, "## spvhound: 2 new groups");
    expect_text(page, "| a b/\\#.c:7 |");
    expect_text(page, "1 known, 0 marked");
    cr_expect_null(strstr(page, "dddddddddddd"));
}

Test(ci_formats, text_from_a_tool_stays_text) {
    run(0, "spvhound report out " ALL_FORMATS);
    expect_text(field_text(json_object_get(first_of(sarif_run(), "results"), "message"), "text"),
                "|{{0}} [a] (b)");
    expect_text(run(0, "cat out.xml"), "&#60;img src=x&#62;");
    run(1, "LC_ALL=C grep -P '<img|]]>|[\\x01\\xff]' out.xml");
    expect_text(run(0, "cat out.md"),
                "| \\<img src=x\\>\\|{0} \\[a\\](b) \\]\\]\\> \\`\\`\\` \\</details\\>");
    // Outside the fences, the only tags are those of the two reports.
    cr_expect_str_eq(run(0, "sed '/^````$/,/^````$/d' out.md | grep -cE '(^|[^\\])<'"), "4\n");
}

Test(ci_formats, marks_and_ranks_decide_what_fails) {
    run(0, "spvhound report out --failing-rank 2 " ALL_FORMATS);
    json_t *results = json_object_get(sarif_run(), "results");
    cr_expect(field_is(json_array_get(results, 0), "level", "error"));
    cr_expect(field_is(json_array_get(results, 1), "level", "warning"));
    expect_text(run(0, "cat out.xml"), "failures=\"1\"");

    run(0, "spvhound mark out/aaaa wont-fix; spvhound mark out/cccc wont-fix; "
           "spvhound report out " ALL_FORMATS);
    cr_expect_eq(json_array_size(json_object_get(sarif_run(), "results")), 0);
    expect_text(run(0, "cat out.xml"), "failures=\"0\" errors=\"0\" skipped=\"3\"");
    expect_text(run(0, "spvhound report out --markdown /dev/stdout"), "## spvhound: nothing new");
}

Test(ci_formats, a_campaign_that_did_not_finish_is_no_pass) {
    static const char *const damages[] = {
        "sed -i 's/\"interrupted\": false/\"interrupted\": true/' out/summary.json",
        "echo '{' >out/summary.json"};
    run(0, "rm -r out/findings/*");
    for (size_t i = 0; i < 2; i++) {
        run(0, "%s; spvhound report out " ALL_FORMATS, damages[i]);
        cr_expect_not(field_flag(first_of(sarif_run(), "invocations"), "executionSuccessful"));
        expect_text(run(0, "cat out.xml"), "errors=\"1\"");
        expect_text(run(0, "cat out.md"), "the check is incomplete");
    }
    expect_text(run(2, "spvhound report out --sarif a --source absent"), "absent: No such file");
    expect_text(run(2, "spvhound report out --junit absent/a"), "absent/a");
}

Test(ci_formats, the_summary_keeps_within_the_size_that_github_shows) {
    run(0,
        "head -c 1100000 /dev/zero | tr '\\0' x | sed 's/.*/\"output\": \"&\",/' >long; "
        "sed -i '1r long' out/findings/aaaa*/finding.json; spvhound report out --markdown out.md");
    const char *page = run(0, "cat out.md");
    expect_text(page, "The report of group 1 is too long");
    expect_text(page, "Report of group 2");
}
