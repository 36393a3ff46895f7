#include "tests/support/program.h"

#include <stdlib.h>
#include <string.h>

#define CAMPAIGN "UNRULY=crash spvhound fuzz --lib $UNRULY_LIB -j1 --seed 1 --runs 200"
// Root ignores permissions, so these tests mount file systems, where only they can see them.
#define PRIVATELY "unshare --map-root-user --mount bash -ec "

static void run_first_night(void) {
    enter_scratch_for_speed();
    run(0, CAMPAIGN " --out out; cp -r out before");
}

TestSuite(storage, .init = run_first_night, .fini = leave_scratch);

static void require_mounts(void) {
    if (strstr(run(0, PRIVATELY "'mount -t tmpfs none .' && echo mounted || true"), "mounted"))
        return;
    cr_assert(!getenv("SPVHOUND_REQUIRE_ALL"), "cannot mount in a namespace");
    cr_skip_test("this user cannot mount in a namespace");
}

Test(storage, a_full_disk_is_an_error_and_what_was_there_stays_whole) {
    require_mounts();
    const char *text =
        run(0, "mkdir small; " PRIVATELY "'mount -t tmpfs -o size=4m none small; "
               "cp -r out small; cat /dev/zero >small/filler 2>/dev/null || true; "
               "" CAMPAIGN " --out small/out || echo status $?; cp -r small/out after'");
    expect_text(text, "small/out/");
    expect_text(text, "No space left on device");
    expect_text(text, "status 2");
    run(0, "diff -r -x .lock before after");
    run(0, CAMPAIGN " --out after");
    cr_expect_eq(count_of_status("after", "known"), 2);
}

Test(storage, a_read_only_folder_is_refused_at_once_and_can_still_be_read) {
    require_mounts();
    const char *mount = "mount --bind -o ro out out";
    expect_text(run(2, PRIVATELY "'%s; " CAMPAIGN " --out out'", mount),
                "out: cannot write in the folder: Read-only file system");
    run(1,
        PRIVATELY "'%s; spvhound report out -o page.html; spvhound merge copy out; "
                  "UNRULY=crash spvhound repro out/findings/*'",
        mount);
}

Test(storage, a_corrupt_finding_is_set_aside_and_found_again_from_its_input) {
    Path finding = finding_of_kind("out", "signal");
    run(0, "truncate -s 100 %s/finding.json", finding.text);
    expect_text(run(0, "spvhound report out"), "finding.json: line");
    const char *text = run(0, CAMPAIGN " --runs 0 --no-default-seeds --out out");
    expect_text(text, path_join(finding.text, "finding.json").text);
    expect_text(text, "moved to out/damaged/");
    cr_expect_eq(count_of_status("out", "known"), 2);
    run(0, "cmp before/findings/%s/input.spv out/damaged/*/input.spv", path_name(finding.text));
}

Test(storage, a_finding_cannot_point_outside_its_folder) {
    Path finding = finding_of_kind("out", "signal");
    run(0,
        "sed -i 's|\"input\": \"input.spv\"|\"input\": \"../../../victim\"|' %s/finding.json; "
        "echo mine >victim",
        finding.text);
    expect_text(run(0, "spvhound merge copy out"), "no usable \"input\"");
    cr_expect_str_eq(run(0, "cat victim"), "mine\n");
}

Test(storage, a_newer_format_is_refused_and_left_as_it_is) {
    run(0,
        "sed -i 's/\"format\": 1/\"format\": 2/' %s/finding.json; rm -r before; cp -r out before",
        finding_of_kind("out", "signal").text);
    expect_text(run(2, CAMPAIGN " --out out"), "written by a newer spvhound (format 2");
    expect_text(run(2, "spvhound report out"), "newer spvhound");
    expect_text(run(2, "spvhound repro out/findings/*"), "newer spvhound");
    run(0, "diff -r before out");
}
