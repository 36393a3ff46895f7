// A finding of a user's own build names its library, and loading that runs its code.
#include "tests/support/program.h"

static Path finding;

static void make_finding(void) {
    enter_scratch();
    run(0, "mkdir build; cp \"$UNRULY_LIB\" build/tool.so; "
           "UNRULY=crash spvhound fuzz --lib build/tool.so --runs 200 -j1 --seed 1 --out out");
    finding = finding_of_kind("out", "signal");
}

TestSuite(own_library, .init = make_finding, .fini = leave_scratch);

// With this value the tool leaves the file "ran" behind.
#define TRACED "UNRULY=$PWD/ran spvhound"

Test(own_library, a_stored_finding_replays_with_no_flag_and_the_library_is_named) {
    Path loading = path_format("loading %s", run(0, "realpath build/tool.so"));
    expect_text(run(1, "UNRULY=crash spvhound repro %s", finding.text), loading.text);
    expect_text(run(0, "UNRULY=crash spvhound reduce %s -o small.spv", finding.text), loading.text);
    expect_text(run(0, "UNRULY=crash spvhound fuzz as --no-default-seeds --runs 0 --out out"),
                loading.text);
    expect_text(
        run(1, "spvhound repro '%s'/tests/cli/stored/format-1/campaign/findings/8a6*", SOURCE_DIR),
        "loading /usr/lib/x86_64-linux-gnu/libLLVMSPIRVLib");
}

Test(own_library, a_library_that_may_have_come_with_the_finding_is_refused) {
    static const char *const paths[][2] = {
        {"build/tool.so", "absolute"},
        {"./sent/tool.so", "absolute"},
        {"/proc/self/cwd/build/tool.so", "absolute"},
        {"$PWD/sent/../build/tool.so", "absolute"},
        {"$PWD/sent/tool.so", "own folder"},
        {"$PWD/sent/deep/tool.so", "own folder"},
        {"$PWD/sent/outward.so", "own folder"},
        {"$PWD/inward.so", "own folder"},
    };
    run(0,
        "cp -r %s sent; mkdir sent/deep; cp build/tool.so sent; cp build/tool.so sent/deep; "
        "ln -s ../build/tool.so sent/outward.so; ln -s sent/tool.so inward.so",
        finding.text);
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        run(0, "sed -i \"s|\\(.library.: .\\)[^\\\"]*|\\1%s|\" sent/finding.json", paths[i][0]);
        const char *text = run(2, TRACED " repro sent");
        expect_text(text, paths[i][1]);
        expect_text(text, "--lib");
    }
    run(2, "cd sent; " TRACED " repro .");
    run(2, TRACED " repro sent/input.spv");
    run(2, TRACED " reduce sent -o small.spv");
    run(2, TRACED " regress corpus --add sent");
    cr_expect_not(path_exists("ran") || path_exists("sent/ran"));
    run(1, TRACED " repro sent --lib sent/tool.so");
    cr_expect(path_exists("ran"));
}

Test(own_library, a_resumed_folder_follows_the_same_rule) {
    run(0, "sed -i 's|\"library\": \"[^\"]*|\"library\": \"build/tool.so|' "
           "out/findings/*/finding.json");
    expect_text(run(0, TRACED " fuzz as --no-default-seeds --runs 0 --out out"), "is not loaded");
    cr_expect_not(path_exists("ran"));
    cr_expect_eq(count_of_status("out", "known"), 2);
}

Test(own_library, strict_loads_only_installed_builds_and_what_the_user_names) {
    expect_text(run(2, TRACED " repro --strict %s", finding.text), "--lib");
    run(2, TRACED " reduce --strict %s -o small.spv", finding.text);
    run(2, TRACED " regress corpus --strict --add %s", finding.text);
    expect_text(run(0, TRACED " fuzz as --strict --no-default-seeds --runs 0 --out out"),
                "is not loaded");
    cr_expect_not(path_exists("ran"));
    run(1, "UNRULY=crash spvhound repro --strict %s --lib build/tool.so", finding.text);
    run(1, "spvhound repro --strict '%s'/tests/cli/stored/format-1/campaign/findings/8a6*",
        SOURCE_DIR);
}
