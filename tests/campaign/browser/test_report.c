#include "tests/support/program.h"

#include <stdlib.h>
#include <unistd.h>

TestSuite(report, .init = enter_scratch, .fini = leave_scratch);

Test(report, sorts_filters_and_plots_and_keeps_hostile_text_as_text) {
    if (!*run(0, "command -v chromium || true")) {
        cr_assert(!getenv("SPVHOUND_REQUIRE_ALL"), "chromium is not installed");
        cr_skip_test("chromium is not installed");
    }
    const char *campaign = "spvhound fuzz --lib \"$UNRULY_LIB\" --runs 200 -j1 --seed 1 --out out";
    run(0, "UNRULY=recurse %s; spvhound fuzz --lib \"$UNRULY_LIB\" --runs 0 --out out", campaign);
    run(0, "UNRULY=crash %s --out other; spvhound merge out other", campaign);
    run(0, "printf '; Version: 1.0\nOpCapability Shader OpCapability Linkage OpMemoryModel Logical "
           "GLSL450' "
           ">library.spvasm; spvhound fuzz link --no-default-seeds --seeds library.spvasm --runs 0 "
           "-j1 --out linked; cp -r linked/suppressed out");
    run(0,
        "rm out/report.html; spvhound report out; "
        "(cat out/report.html; echo '<script>'; cat %s; echo '</script>') >driven.html",
        SOURCE_DIR "/tests/campaign/browser/drive.js");
    // Chromium does not start as root with its sandbox.
    const char *page =
        run(0,
            "timeout 100 chromium --headless --disable-gpu --no-first-run --disable-sync "
            "--disable-background-networking --disable-component-update %s "
            "--user-data-dir=profile --dump-dom \"file://$PWD/driven.html\" "
            "2>browser.log | sed -n '/<body>/,$p'",
            geteuid() == 0 ? "--no-sandbox" : "");
    static const char *const observations[] = {"ascending=assertion,signal,stack-overflow;",
                                               "descending=stack-overflow,signal,assertion;",
                                               "without-new=fixed;",
                                               "searched=assertion;",
                                               "reproducer=true;",
                                               "markup-as-text=true;",
                                               "images=0;",
                                               "plotted=true;",
                                               "functions=1;",
                                               "mutations=true;",
                                               "fetched=0;",
                                               "suppressed=no-entry-point,1;",
                                               "example=true;",
                                               NULL};
    for (const char *const *observation = observations; *observation; observation++)
        expect_text(page, *observation);
}
