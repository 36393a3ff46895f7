// What a reader takes from the page into a shell.
#include "tests/campaign/browser/browser.h"
#include "tests/campaign/browser/sample.h"

#include <signal.h>
#include <string.h>

TestSuite(commands, .init = browser_start, .fini = browser_stop, .timeout = 600);

enum { TABS_MAX = 20 };

// Away from the campaign, in a shell whose PATH has the wrong tools and no spvhound.
static const char *paste(int status, const char *commands) {
    Error error;
    cr_assert(file_write("pasted", bytes_of_text(commands), &error), "%s", error.text);
    return run(status, "mkdir -p away; cd away; ln -sf /bin/false spirv-opt; "
                       "TMPDIR=$PWD PATH=$PWD:/usr/bin:/bin bash ../pasted; exit $?");
}

static void tab_to(const char *label) {
    for (int tabs = 0; tabs < TABS_MAX; tabs++) {
        browser_press("Tab");
        if (text_starts_with(
                browser_value(
                    "document.activeElement.ariaLabel ?? document.activeElement.textContent"),
                label))
            return;
    }
    cr_assert_fail("the Tab key does not reach \"%s\"", label);
}

static const char *copy_by_keyboard(const char *label) {
    tab_to(label);
    browser_press("Enter");
    return browser_clipboard();
}

Test(commands, work_as_pasted_and_are_copied_and_saved_by_keyboard) {
    run(0, "(cat \"$CASES/lost-store.spvasm\"; echo '; spvhound-settings: --ssa-rewrite') "
           ">seed.spvasm; "
           "spvhound fuzz opt@2026.4 --no-default-seeds --seeds seed.spvasm --runs 0 -j1 "
           "--reduce-time 0 --out first");
    Path finding = finding_of_kind("first", "wrong-code");
    const json_t *stored = read_json(path_join(finding.text, "finding.json").text);
    const char *wrong =
        field_text(first_of(json_object_get(stored, "wrong_code"), "values"), "wrong");
    run(0,
        "cp %s/input.spv expected.spv; spvhound report first -o elsewhere.html; "
        "cp -r first \"it's moved\"",
        finding.text);

    const char *from_markdown =
        run(0, "echo cd ../%s; awk '/^```/ {n++; next} n == 5' %s/report.md", finding.text,
            finding.text);
    expect_text(paste(0, from_markdown), wrong);

    browser_open("elsewhere.html");
    browser_click("button.title");
    expect_text(paste(0, browser_value("one('.commands').textContent")), wrong);
    run(0, "rm -r first");

    browser_open("it's moved/report.html");
    browser_value("one('#finding-search').focus()");
    tab_to(field_text(stored, "title"));
    browser_press("Enter");
    expect_text(paste(0, copy_by_keyboard("Copy: Reproduce it with the stock tool")), wrong);
    expect_text(paste(1, copy_by_keyboard("Copy: Reproduce it with spvhound")), wrong);
    const char *portable = copy_by_keyboard("Copy: For a bug report");
    expect_text(portable, "\nspirv-opt ");
    cr_expect_null(strchr(portable, '/'), "%s", portable);

    tab_to("Save input.spv");
    browser_press("Enter");
    await("cmp saved/input.spv expected.spv");
    tab_to("Save input.spvasm");
    browser_press("Enter");
    await("grep -q OpFunctionEnd saved/input.spvasm");
    expect_text(paste(0, copy_by_keyboard("Copy: Make a test")), "TEST");
}

Test(commands, a_folder_from_an_earlier_release_gets_the_paths_when_it_is_resumed) {
    run(0, "cp -r '%s'/tests/cli/stored/format-1/campaign .; spvhound report campaign", SOURCE_DIR);
    browser_open("campaign/report.html#open=8a613bcf5fbe");
    EXPECT_VALUE("all('#plots circle').length", "1");
    expect_text(paste(1, browser_value("one('.commands').textContent")), "/llvm-spirv-15 ");

    const char *hint = run(0, "spvhound fuzz spirv-to-llvm@15 --no-default-seeds --runs 0 -j1 "
                              "--out \"$PWD/campaign\" | sed -n 's/^To reproduce one: //p'");
    expect_text(paste(1, hint), "With the stock tool");
    browser_reload();
    expect_text(paste(128 + SIGABRT, browser_value("one('.commands').textContent")), "Assertion");
}

Test(commands, another_release_stands_in_for_a_missing_stock_tool) {
    sample_add("out", "aaaa01",
               "{'stock': {'command': 'tool input.ll', 'result': 'unavailable',"
               "'stand_in': '19', 'stand_in_command': '/bin/cat input.ll'}}");
    run(0, "spvhound report out");
    browser_open("out/report.html#open=aaaa01");
    EXPECT_VALUE("one('h4').textContent", "The stock tool of release 19 shows it too");
    cr_expect_str_eq(paste(0, browser_value("one('.commands').textContent")), "text");
}

Test(commands, hostile_text_stays_text) {
    run(0, "UNRULY=crash spvhound fuzz --lib \"$UNRULY_LIB\" --runs 200 -j1 --seed 1 --out "
           "'$(touch owned)'");
    browser_open("$(touch owned)/report.html");
    browser_type("#finding-search", "ONERROR");
    browser_click("button.title");
    expect_text(browser_value("one('tr.detail').textContent"),
                "</script><img src=x onerror=alert(1)>");
    EXPECT_VALUE("[all('img').length, performance.getEntriesByType('resource').length]", "0,0");
    expect_text(paste(0, browser_value("one('.commands').textContent")), "no finding");
    cr_expect(!path_exists("away/owned"));
}
