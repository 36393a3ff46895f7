// `mark`, `findings`, and the prefixes of ids.
#include "base/process.h"
#include "tests/support/program.h"

#include <signal.h>

#define ONLY_TRIAGE "--no-default-seeds --runs 0 -j1 --known none "
// With UNRULY=crash this gives one finding, and without it that is fixed.
#define FUZZ                                                                                       \
    "spvhound fuzz custom --lib \"$UNRULY_LIB\" --seeds crash.spv --fail-on-new " ONLY_TRIAGE
#define CRASHING "UNRULY=crash " FUZZ

static void prepare(void) {
    enter_scratch();
    run(0, "mkdir none; { printf '\\3\\2\\43\\7\\0\\0\\1\\0\\0\\0\\0\\0\\11\\0\\0\\0\\0\\0\\0\\0'; "
           "printf '\\21\\0\\2\\0\\1\\0\\0\\0\\0\\0\\1\\0'; } >crash.spv");
}

TestSuite(marks, .init = prepare, .fini = leave_scratch);

// A made-up finding. `fields` is the inside of an object in jq's notation.
static void add(const char *campaign, const char *id, const char *fields) {
    run(0,
        "mkdir -p %1$s/findings/%2$s; cd %1$s/findings/%2$s; : >input.spv; "
        "jq -n '{format: 1, id: \"%2$s\", target: \"val\", build: \"2023.1\", kind: \"signal\", "
        "title: \"title of %2$s\", rank: 1, input: \"input.spv\", status: \"new\"} + {%3$s}' "
        ">finding.json",
        campaign, id, fields);
}

// Each listed group, as "ID" or "ID:STATE".
static const char *listed(const char *arguments) {
    return run(0,
               "spvhound findings --json %s | jq -j '[.groups[] | .id + "
               "(if .mark then \":\" + .mark.state else \"\" end)] | join(\" \")'",
               arguments);
}

Test(marks, the_list_has_groups_by_rank_and_takes_filters) {
    add("out", "a1", "rank: 3, status: \"known\"");
    add("out", "b1", "target: \"opt\", group: \"b1\", hits: 2");
    add("out", "b2", "target: \"link\", build: \"2026.4\", group: \"b1\", hits: 3");
    add("out", "c1", "status: \"fixed\"");
    static const char *const rows[][2] = {{"out", "b1 a1 c1"},
                                          {"out --rank 2", "b1 c1"},
                                          {"out --target link", "b1"},
                                          {"out --target link@2023.1", ""},
                                          {"out --status fixed --status known", "a1 c1"},
                                          {"out --target val@2023.1 --status known", "a1"}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        cr_expect_str_eq(listed(rows[i][0]), rows[i][1], "%s", rows[i][0]);
    cr_expect_str_eq(
        run(0, "spvhound findings out --json | jq -c '.groups[0] | [.hits, .findings]'"),
        "[5,[\"b1\",\"b2\"]]\n");
    expect_text(run(0, "cd out; spvhound findings"), "title of b1\n");
    expect_text(run(2, "spvhound findings out --status open"), "new, known, fixed and flaky");
    expect_text(run(2, "spvhound findings out --target vall"), "unknown target 'vall'");
    expect_text(run(2, "spvhound findings"), "spvhound-out: no such folder");
    add("out", "d1", "format: 2");
    expect_text(run(2, "spvhound findings out"), "a newer spvhound");
    expect_text(run(2, "spvhound mark out/a1 open"), "a newer spvhound");
}

Test(marks, a_finding_lists_the_same_in_any_layout_of_its_file) {
    add("out", "a1", "stock: {title: \"inner\"}, text: \"\\n  \\\"rank\\\": 4\", hits: 7");
    run(0, "spvhound findings out >usual; f=out/findings/a1/finding.json; cp $f original; "
           "for layout in -c -S --tab '--indent 1' '--indent 4'; do jq $layout . original >$f && "
           "spvhound findings out | cmp - usual || exit 1; done; "
           "sed 's/$/\\r/' original >$f; spvhound findings out | cmp - usual");
    expect_text(run(0, "head -c 150 original >out/findings/a1/finding.json; spvhound findings out"),
                "that finding is left out");
}

Test(marks, text_cannot_control_the_terminal_or_forge_a_row) {
    add("out", "a1", "title: \"\\u001b[2J\\u009b\\r\\nb2 new\", build: \"1\\n2\"");
    expect_text(run(0, "spvhound mark out/a1 wont-fix --note \"$(printf 'x\\033[0m\\ny')\""),
                "wont-fix (x\\x1b[0m y)\n");
    const char *text = run(0, "spvhound findings out --all");
    expect_text(text, "\\x1b[2J\\xc2\\x9b\\x0d b2 new\n");
    expect_text(text, "val@1 2");
}

Test(marks, a_prefix_names_a_finding_unless_it_is_ambiguous) {
    add("spvhound-out", "ab12", "aliases: [\"ab19\", \"ef00\"]");
    add("spvhound-out", "ab34", "");
    add("other", "ab56", "");
    run(0, "cd spvhound-out/findings; ln -s ab12 ab19; ln -s ab12 ef00");
    static const char *const rows[][2] = {
        {"ab1", "ab12"},     {"E", "ab12"},
        {"other/a", "ab56"}, {"other/findings/ab", "ab56"},
        {"ab34", "ab34"},    {"other/findings/ab56/input.spv", "ab56"}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        expect_text(run(0, "spvhound mark %s open", rows[i][0]), rows[i][1]);
    static const char *const commands[] = {
        "repro ab",     "reduce ab -o x",    "run ab",
        "mark ab open", "mutate ab --out x", "regress x --add ab"};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++)
        expect_text(run(2, "spvhound %s", commands[i]),
                    "\n  ab12  title of ab12\n  ab34  title of ab34\n");
    expect_text(run(0, "spvhound repro other/a"), "other/findings/ab56/input.spv on val@2023.1");
    expect_text(run(2, "spvhound repro 77"), "no finding in spvhound-out/findings");
}

Test(marks, nonsense_is_refused_and_stores_nothing) {
    add("out", "a1", "");
    add("out", "b1", "group: \"b1\"");
    add("out", "b2", "group: \"b1\"");
    add("out", "c1", "");
    add("other", "d1", "");
    run(0, "spvhound mark out/a duplicate b2 && spvhound mark out/b1 duplicate c");
    run(0, "cp -r out/findings/a1 loose");
    static const char *const rows[][2] = {{"out/a duplicate a1", "a duplicate of itself"},
                                          {"out/b1 duplicate b2", "in its own group"},
                                          {"out/c duplicate a", "leads back to it"},
                                          {"out/c duplicate f", "no finding in"},
                                          {"out/c duplicate other/d", "has no finding d1"},
                                          {"out/c duplicate", "needs the ID"},
                                          {"out/c filed", "needs the URL"},
                                          {"out/c filed javascript:x", "not an http"},
                                          {"out/c wont-fix why", "goes after --note"},
                                          {"out/c closed", "'closed' is not a mark"},
                                          {"crash.spv open", "not a finding"},
                                          {"loose open", "only a finding in a campaign"}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        expect_text(run(2, "spvhound mark %s", rows[i][0]), rows[i][1]);
    cr_expect_str_eq(run(0, "ls out/marks | wc -l"), "2\n");
    cr_expect_str_eq(listed("out"), "c1");
}

Test(marks, the_latest_mark_wins_in_any_order_of_merging_even_from_a_slow_clock) {
    add("one", "a1", "");
    add("one", "b1", "");
    run(0, "spvhound mark one/a wont-fix; sed -i 's/\"order\": 1/\"order\": 8/' one/marks/*; "
           "cp -r one two; spvhound mark two/a open; "
           "spvhound mark one/b filed https://example.org/1");
    run(0, "spvhound merge x one two && spvhound merge y two one && spvhound merge y one && "
           "diff -r x/marks y/marks");
    cr_expect_str_eq(listed("y --all"), "a1:open b1:filed");
    cr_expect_str_eq(listed("y"), "a1:open");
    run(1, "spvhound merge y one --fail-on-new");
    run(0, "spvhound mark y/a wont-fix --note 'by design'; grep -q 'by design' y/report.html");
    run(0, "spvhound merge y one two --fail-on-new");
    expect_text(run(0, "echo '{' >one/marks/x.json; spvhound merge y one"), "mark is left out");
}

Test(marks, a_cycle_that_merging_closes_leaves_one_group_open) {
    add("one", "a1", "");
    add("one", "b1", "");
    run(0, "cp -r one two; spvhound mark one/a duplicate b; spvhound mark two/b duplicate a");
    run(1, "spvhound merge out one two --fail-on-new");
    cr_expect_str_eq(listed("out --all"), "a1 b1:duplicate");
}

#define CAUSE "causes: [{key: \"k\", evidence: \"e\"}]"

Test(marks, a_mark_outlasts_a_change_of_leader_and_of_id) {
    add("one", "a1", "rank: 2, " CAUSE);
    add("two", "b1", CAUSE);
    add("three", "c1", "rank: 2, aliases: [\"a1\"], oracle_revision: 1, " CAUSE);
    run(0, "spvhound mark one/a wont-fix && spvhound merge out two one three --fail-on-new");
    cr_expect_str_eq(listed("out --all"), "b1:wont-fix");
    run(0, "rm -r out/findings/b1; spvhound merge out three --fail-on-new");
    cr_expect_str_eq(listed("out --all"), "c1:wont-fix");
}

Test(marks, a_duplicate_that_joins_its_original_takes_its_mark) {
    add("one", "a1", CAUSE);
    add("one", "b1", CAUSE);
    run(0, "spvhound mark one/a filed http://example.org; spvhound mark one/b duplicate a");
    run(0, "spvhound merge out one --fail-on-new");
    cr_expect_str_eq(listed("out --all"), "a1:filed");
}

Test(marks, a_cause_that_is_back_as_another_finding_fails_the_job) {
    add("one", "a1", "status: \"fixed\", " CAUSE);
    add("two", "b1", CAUSE);
    run(0, "spvhound mark one/a filed http://example.org");
    expect_text(run(1, "spvhound merge out one two --fail-on-new"), "back after a fix");
}

Test(marks, a_mark_holds_through_reduction_until_the_fault_is_back_after_a_fix) {
    run(1, CRASHING "--reduce-time 0 --out out");
    // Without a summary the finding stays new.
    run(0, "spvhound mark out/findings/* filed https://example.org/7; rm out/summary.json");
    run(0, CRASHING "--out out");
    cr_expect(count_of_status("out", "new") == 1 && field_flag(only_finding("out"), "reduced"));
    run(0, FUZZ "--out out; cp -r out fixed");
    cr_expect_eq(count_of_status("out", "fixed"), 1);
    expect_text(run(1, CRASHING "--out out"), "back after a fix; it was marked filed");
    run(1, CRASHING "--out fresh");
    run(1, "spvhound merge fixed fresh --fail-on-new");
    run(0, "spvhound mark out/findings/* wont-fix; spvhound merge fixed out --fail-on-new");
    cr_expect_str_empty(listed("out"));
}

Test(marks, a_shard_with_an_older_build_does_not_bring_a_fault_back) {
    add("one", "a1",
        "status: \"fixed\", fixed_in: \"2026.4\", shards: {x: {status: \"fixed\", checked: "
        "\"2030\"}}");
    add("two", "a1", "shards: {y: {status: \"new\", checked: \"2031\"}}");
    run(0, "spvhound mark two/a wont-fix; spvhound merge out one two --fail-on-new");
    run(1, "sed -i s/2023.1/2026.4/ two/findings/a1/finding.json; "
           "spvhound merge out two --fail-on-new");
}

Test(marks, a_running_campaign_keeps_a_mark_and_goes_by_it) {
    pid_t campaign = start("env UNRULY=recurse spvhound fuzz custom --lib \"$UNRULY_LIB\" -j1 "
                           "--seeds crash.spv --no-default-seeds --time 10m --fail-on-new -o out");
    await("spvhound mark out/findings/* wont-fix");
    kill(campaign, SIGTERM);
    cr_expect_eq(process_wait(campaign), 0);
    cr_expect_eq(count_of_status("out", "new"), 1);
    cr_expect_str_eq(run(0, "jq -r '.findings[].mark.state' out/summary.json"), "wont-fix\n");
}
