// The list of findings: its filters, its address, and what an opened row shows.
#include "tests/campaign/browser/browser.h"
#include "tests/campaign/browser/sample.h"

TestSuite(list, .init = browser_start, .fini = browser_stop, .timeout = 600);

#define IDS "texts('#findings > table > tbody > tr:not(.detail) .tags code')"
#define OPENED "texts('#findings [aria-expanded=true]')"
#define COUNTS "texts('#status-filters span')"
#define DETAIL "one('tr.detail').textContent"
#define HEADING(number) "#findings th:nth-child(" #number ") button"
#define CONTROLS                                                                                   \
    "[one('#finding-search').value, one('#finding-target').value, one('#show-known').checked]"

static void open_samples(void) {
    sample_add("out", "aaaa01", "{'status': 'known', 'hits': 30}");
    sample_add("out", "bbbb01",
               "{'rank': 2, 'hits': 20, 'kind': 'wrong-code', 'wrong_code': {"
               "'input': '5,2', 'lines': '--- before\\n+++ after\\n-old\\n+new\\n same\\n',"
               "'values': [{'place': 'binding 0', 'right': '7', 'wrong': '8'}]}}");
    sample_add("out", "cccc01",
               "{'target': 'llc', 'build': '22', 'rank': 3, 'input_valid': false}");
    sample_add(
        "out", "dddd01",
        "{'hits': 2, 'group': 'dddd01', 'title': 'A title that is far too "
        "long for a telephone: spvtools::opt::InstructionFolder::FoldInstructionToConstant'}");
    sample_add("out", "dddd02",
               "{'target': 'link', 'group': 'dddd01', 'aliases': ['0123ab'],"
               "'group_evidence': 'a body cures both'}");
    sample_add("out", "eeee01", "{'status': 'fixed', 'fixed_in': '2027.1'}");
    run(0, "spvhound report out");
    browser_open("out/report.html");
}

static void choose_target(const char *name) {
    browser_value("one('#finding-target').value = '%s';"
                  "one('#finding-target').dispatchEvent(new Event('input'))",
                  name);
}

static void expect_found(const char *search, const char *ids) {
    browser_type("#finding-search", search);
    EXPECT_VALUE(IDS, ids);
}

Test(list, filters_and_sorts_groups_and_explains_its_words) {
    open_samples();
    EXPECT_VALUE(IDS, "dddd01,bbbb01,cccc01,aaaa01,eeee01");
    EXPECT_VALUE("texts('#tiles strong')", "2,3,1,1");
    EXPECT_VALUE(COUNTS, "3,1,0,1,0");

    browser_click("#open-bbbb01");
    browser_click(HEADING(6));
    EXPECT_VALUE(IDS, "aaaa01,bbbb01,dddd01,cccc01,eeee01");
    browser_click(HEADING(6));
    EXPECT_VALUE(IDS, "cccc01,eeee01,dddd01,bbbb01,aaaa01");
    EXPECT_VALUE(OPENED, "Title of bbbb01");
    EXPECT_VALUE("texts('tr.detail .plain td')", "binding 0,7,8");
    EXPECT_VALUE("texts('tr.detail ins')", "+++ after\n,+new\n");

    browser_click("#tiles a");
    EXPECT_VALUE(IDS, "dddd01,bbbb01");
    EXPECT_VALUE(COUNTS, "2,1,0,1,0");
    browser_open("out/report.html#");
    browser_click("#valid-only");
    EXPECT_VALUE(COUNTS, "2,1,0,1,0");
    browser_click("#valid-only");
    choose_target("link@2026.4");
    EXPECT_VALUE(COUNTS, "1,0,0,0,0");
    choose_target("");

    expect_found("llc", "cccc01");
    EXPECT_VALUE(COUNTS, "1,0,0,0,0");
    expect_found("opt@2026.4", "dddd01,bbbb01,aaaa01,eeee01");
    expect_found(" AAAA01 ", "aaaa01");
    expect_found("wrong-code opt", "bbbb01");
    expect_found("dddd02", "dddd01");
    expect_found("0123ab", "dddd01");
    expect_found("absent", "");

    browser_click("#legend summary");
    const char *text = browser_value("document.body.innerText");
    static const char *const explanations[] = {
        "Rank 1\nA crash", "Rank 4\n",       "new\nNo finished", "known\nAn earlier",
        "flaky\nSome",     "fixed\nA later", "Rules are the",    NULL};
    for (const char *const *explanation = explanations; *explanation; explanation++)
        expect_text(text, *explanation);
}

Test(list, the_address_keeps_the_view_over_a_reload_and_back) {
    open_samples();
    choose_target("opt@2026.4");
    browser_click("#show-known");
    browser_type("#finding-search", "t");
    browser_type("#finding-search", "title");
    browser_click(HEADING(6));
    browser_click("#open-bbbb01");
    browser_click("nav a:last-child");
    browser_reload();
    EXPECT_VALUE(IDS, "bbbb01,dddd01,eeee01");
    EXPECT_VALUE(OPENED, "Title of bbbb01");
    EXPECT_VALUE(CONTROLS, "title,opt@2026.4,false");

    run(0, "echo elsewhere >other.html");
    browser_open("other.html");
    browser_back_to_other_page();
    EXPECT_VALUE(IDS, "bbbb01,dddd01,eeee01");
    EXPECT_VALUE(CONTROLS, "title,opt@2026.4,false");
    for (int steps = 0; steps < 3; steps++)
        browser_back_within_page();
    EXPECT_VALUE(OPENED, "");
    EXPECT_VALUE(CONTROLS, ",opt@2026.4,false");
    browser_back_within_page();
    EXPECT_VALUE(IDS, "dddd01,bbbb01,aaaa01,eeee01");
    EXPECT_VALUE(CONTROLS, ",opt@2026.4,true");

    // A former id of a member, and choices that this page does not have.
    browser_open("out/report.html#open=0123ab&target=gone&findings-sort=Gone&subject=gone");
    EXPECT_VALUE(CONTROLS, ",,true");
    EXPECT_VALUE("all('#findings dl:not(#legend dl)').length", "2");
    expect_text(browser_value("texts('.members li')"), "a body cures both");
    browser_click("#open-dddd01");
    EXPECT_VALUE(OPENED, "");
}

Test(list, fits_a_telephone) {
    browser_set_width(390);
    open_samples();
    browser_click("#open-dddd01");
    browser_click("#open-dddd02");
    browser_click("#open-bbbb01");
    EXPECT_VALUE("all('tr.detail').length", "2");
    EXPECT_VALUE("all('html, .table').filter((node) => node.scrollWidth > node.clientWidth)", "");
    EXPECT_VALUE("all('button.title, tr.detail :is(dd, pre, button)').filter((node) => {"
                 "  const {left, right, width} = node.getBoundingClientRect();"
                 "  return left < 0 || right > 390 || width < 40;"
                 "}).map((node) => node.textContent)",
                 "");
}

Test(list, shows_marks_and_the_results_of_a_baseline) {
    sample_add("out", "aaaa01",
               "{'on_baseline': false, 'changed_functions': ['Fold', 'Merge'],"
               "'baseline': {'build': 'local', 'library': '/old', 'verdict': 'accepted'}}");
    sample_add("out", "bbbb01",
               "{'status': 'known', 'on_baseline': true,"
               "'baseline': {'build': '2026.2', 'verdict': 'signal'}}");
    sample_add("out", "cccc01", "{}");
    sample_add("out", "dddd01", "{}");
    run(0, "echo '{format: 1, finished: \"today\", runs: 1, seconds: 1, jobs: 1, targets: [{"
           "target: \"opt\", build: \"local\", blocks: 1, cpu_seconds: 1, baseline: {library: "
           "\"/old\"}, aim: ["
           "{function: \"Fold\", why: \"changed\", reached: true, blocks: 4, blocks_reached: 3},"
           "{function: \"Split\", why: \"focus\", reached: false, blocks: 2, blocks_reached: 0}"
           "]}]}' | jq -nf /dev/stdin >out/summary.json");
    run(0,
        "spvhound report out; "
        "spvhound mark out/findings/cccc01 filed https://tracker.invalid/7 --note '<b>soon</b>'; "
        "spvhound mark out/findings/dddd01 duplicate cccc01");
    browser_open("out/report.html");
    EXPECT_VALUE(IDS, "aaaa01,bbbb01");
    EXPECT_VALUE(COUNTS, "1,1,0,0,2");
    EXPECT_VALUE("texts('#tiles strong')", "1,1,1,0");
    EXPECT_VALUE("texts('#findings .tags span')", "not on the baseline,on the baseline too");
    expect_text(browser_value("one('header').innerText"), "The baseline is /old.");
    EXPECT_VALUE("texts('#aim td')",
                 "Split,opt@local,focus,no,0 / 2,Fold,opt@local,changed,yes,3 / 4");
    browser_click("#open-aaaa01");
    expect_text(browser_value(DETAIL), "/old does not show this (accepted)Changed codeFold, Merge");

    browser_click("#show-marked");
    EXPECT_VALUE("texts('#findings .badge.marked')", "filed,duplicate");
    browser_click("#open-dddd01");
    browser_click("tr.detail dd a");
    EXPECT_VALUE(OPENED, "Title of cccc01");
    EXPECT_VALUE("one('tr.detail dd a').href", "https://tracker.invalid/7");
    EXPECT_VALUE("texts('.remark')", "<b>soon</b>");
    run(0, "%s", browser_value("all('.commands').at(-1).textContent"));
    browser_reload();
    EXPECT_VALUE(COUNTS, "1,0,0,0,0");
}

// What the browser has to lay out is what takes its time, and that does not grow with the list.
Test(list, draws_a_few_of_ten_thousand_findings_and_finds_any) {
    for (int i = 0; i < 10000; i++)
        sample_add("out", path_format("f%05d", i).text, path_format("{'hits': %d}", i).text);
    run(0, BINARY_DIR "/spvhound report out");
    browser_open("out/report.html#open=f09000");
    EXPECT_VALUE(COUNTS, "10,000,0,0,0,0");
    EXPECT_VALUE(OPENED, "Title of f09000");
    browser_click(HEADING(6));
    EXPECT_VALUE("one('#findings .tags').textContent", "f09999");
    browser_click("#findings-more");
    EXPECT_VALUE("all('button.title').length", "151");
    EXPECT_VALUE("all('*').length < 3000", "true");
    expect_found("f04321", "f04321");
}
