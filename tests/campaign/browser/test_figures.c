// How the campaign ended, its plots, and the tables below the findings.
#include "base/process.h"
#include "tests/campaign/browser/browser.h"

#include <signal.h>

TestSuite(figures, .init = browser_start, .fini = browser_stop, .timeout = 600);

#define CAMPAIGN "env UNRULY=crash " BINARY_DIR "/spvhound fuzz --lib \"$UNRULY_LIB\" -j1 "
#define HEADER "one('header').innerText"
#define PLOTTED "[...one('#plots polyline').points]"

static void stop_campaign(const char *folder, int signal) {
    pid_t campaign = start(path_format(CAMPAIGN "--time 10m --out %s", folder).text);
    await(path_format("test -s %1$s/.lock && ls %1$s/findings/*/finding.json", folder).text);
    kill(campaign, signal);
    process_wait(campaign);
}

static void expect_unfinished(const char *folder, const char *words) {
    browser_open(path_join(folder, "report.html").text);
    expect_text(browser_value(HEADER), words);
    EXPECT_VALUE(HEADER ".includes('finished')", "false");
}

Test(figures, a_campaign_that_was_cut_short_is_not_called_finished) {
    run(0, CAMPAIGN "--runs 50 --out whole; cp -r whole killed");
    browser_open("whole/report.html");
    expect_text(browser_value(HEADER), ", finished 2");

    stop_campaign("stopped", SIGTERM);
    expect_unfinished("stopped", "The campaign was interrupted.");
    run(0, "spvhound merge first whole stopped; spvhound merge second first");
    expect_unfinished("second", "At least one shard was interrupted.");

    stop_campaign("killed", SIGKILL);
    run(0, "spvhound report killed; spvhound merge third whole killed");
    expect_unfinished("killed", "The latest campaign did not finish");
    expect_unfinished("third", "At least one shard was interrupted.");
    run(0, "rm killed/summary.json; spvhound report killed; spvhound merge fourth whole killed");
    expect_unfinished("killed", "The latest campaign did not finish");
    expect_unfinished("fourth", "At least one shard was interrupted.");
}

// Its points are [seconds, CPU seconds, blocks], and the last gives the target's totals.
static void set_timeline(const char *folder, const char *points) {
    run(0,
        "jq '(%s | map({seconds: .[0], cpu_seconds: .[1], blocks: .[2]})) as $points | "
        ".targets[0] += $points[-1] + {timeline: $points, block_count: 10}' %s/summary.json "
        ">changed; "
        "mv changed %s/summary.json; spvhound report %s",
        points, folder, folder, folder);
}

static void set_coverage(const char *folder, const char *functions) {
    run(0,
        "jq -n '{format: 1, target: \"custom\", build: \"local\", functions: %s}' "
        ">%s/coverage/custom@local.json",
        functions, folder);
}

Test(figures, plots_go_by_cpu_time_and_a_merge_agrees_with_its_tables) {
    run(0, CAMPAIGN
        "--runs 300 --seed 1 --no-default-seeds --seeds \"$CASES/lost-store.spvasm\" --out "
        "a; " CAMPAIGN
        "--runs 300 --seed 1 --no-default-seeds --seeds \"$CASES/lost-store.spvasm\" --out b");
    set_coverage("a", "{f: \"######....\"}");
    set_coverage("b", "{f: \"....####..\"}");
    // The target waits for its turn from 2 to 50 seconds.
    set_timeline("a", "[[1, 1, 2], [2, 2, 3], [50, 2, 3], [51, 3, 6]]");
    browser_open("a/report.html");
    EXPECT_VALUE("const [a, b, c, d] = " PLOTTED ".map((point) => point.x);"
                 "[c - b, Math.round((d - c) / (b - a))]",
                 "0,1");

    set_timeline("b", "[[2, 2, 4]]");
    browser_open("b/report.html");
    EXPECT_VALUE("one('#plots circle').getBoundingClientRect().width > 4", "true");
    EXPECT_VALUE("texts('figcaption')", "4 blocks reached in 2 s of CPU");

    run(0, "spvhound merge both a b");
    cr_expect_str_eq(run(0, "jq -cj '.targets[0].combined_timeline | map([.cpu_seconds, .blocks])' "
                            "both/summary.json"),
                     "[[1,2],[4,4],[4,4],[5,8]]");
    browser_open("both/report.html");
    EXPECT_VALUE("texts('#targets :is([data-label=Blocks], [data-label^=CPU])')", "5 s,8 / 10");
    EXPECT_VALUE("texts('figcaption')", "8 blocks reached in 5 s of CPU");
    EXPECT_VALUE(PLOTTED ".length", "4");

    // Both shards have found the same by the same mutations.
    Path found = path_format(
        "%s", run(0, "jq -j '[.targets[0].mutations[].findings] | add' a/summary.json"));
    cr_assert_str_neq(found.text, "0");
    browser_open("both/report.html#mutations-rows=1000");
    EXPECT_VALUE("all('#mutations [data-label=Findings]')"
                 ".reduce((sum, cell) => sum + Number(cell.textContent), 0)",
                 found.text);
}

Test(figures, lists_entered_functions_first_and_counts_suppressions) {
    run(0, "printf '; Version: 1.0\nOpCapability Shader OpCapability Linkage OpMemoryModel Logical "
           "GLSL450' >library.spvasm; "
           "spvhound fuzz link --no-default-seeds --seeds library.spvasm --runs 0 -j1 --out out");
    set_coverage("out", "{\"std::sort\": \"#.......\", Uncalled: \"......\", Much: \"#...\", "
                        "Little: \"##.\", Check: \"#r\"}");
    run(0, "spvhound report out");
    browser_open("out/report.html#subject=custom@local");
    EXPECT_VALUE("texts('#functions td.wide')", "Check,Much,Little,Uncalled,std::sort");
    browser_type("#function-search", "STD ");
    EXPECT_VALUE("texts('#functions td')", "std::sort,standard library,1 / 8,7,");

    EXPECT_VALUE("texts('#suppressions td:nth-child(-n+3)')", "no-entry-point,link,1");
    browser_click("#suppressions button.title");
    expect_text(browser_value("texts('.commands')"), "/out/suppressed/link.no-entry-point");
}
