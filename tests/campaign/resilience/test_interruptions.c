#include "base/clock.h"
#include "base/process.h"
#include "base/random.h"
#include "tests/support/program.h"

#include <signal.h>

#define CAMPAIGN "env UNRULY=crash spvhound fuzz --lib $PWD/tool.so -j2 --out out"

static void copy_tool(void) {
    enter_scratch_for_speed();
    run(0, "cp \"$UNRULY_LIB\" tool.so");
}

TestSuite(interruptions, .init = copy_tool, .fini = leave_scratch);

// Every job and worker has the path of this test's own copy of the tool in its command line.
static void await_no_process(void) {
    await("! grep -qs \"$PWD/tool[.]so\" /proc/[0-9]*/cmdline");
}

static void await_both_findings(void) {
    await("test $(ls out/findings | wc -l) = 2");
}

Test(interruptions, kill_9_at_random_moments_loses_no_finding_and_leaves_no_process) {
    Random random = {1};
    for (int round = 0; round < 8; round++) {
        // Short campaigns, so that the moments fall in start-up, fuzzing, triage and reporting.
        pid_t campaign = start(round ? CAMPAIGN " --time 0.3s" : CAMPAIGN " --time 10m");
        if (round)
            clock_sleep(random_below(&random, 700) / 1000.0);
        else
            await_both_findings();
        kill(campaign, SIGKILL);
        process_wait(campaign);
        await_no_process();
        run(1, "UNRULY=crash spvhound repro out/findings/*");
    }
    run(0, CAMPAIGN " --runs 10");
    cr_expect_eq(count_of_status("out", "new") + count_of_status("out", "known"), 2);
    cr_expect_str_empty(run(0, "find . -name '.unfinished*' -o -name 'core*' -o -name damaged"));
}

Test(interruptions, what_a_killed_campaign_found_is_still_new_to_the_next) {
    pid_t campaign = start(CAMPAIGN " --time 10m");
    await_both_findings();
    kill(campaign, SIGKILL);
    process_wait(campaign);
    expect_text(run(0, "spvhound merge merged out"), "half-written");
    run(1, CAMPAIGN " --runs 0 --fail-on-new");
}

Test(interruptions, a_finding_stays_new_until_a_finished_run_has_reported_it) {
    for (int night = 0; night < 2; night++) {
        pid_t campaign = start(CAMPAIGN " --time 10m");
        await_both_findings();
        await("test -s out/.lock");
        kill(campaign, SIGTERM);
        cr_assert_eq(process_wait(campaign), 0);
        cr_expect_eq(count_of_status("out", "new"), 2);
    }
    run(2, "rm out/report.html; mkdir out/report.html; " CAMPAIGN " --runs 0");
    run(1, "rmdir out/report.html; " CAMPAIGN " --runs 0 --fail-on-new");

    // Once reported, they stay known through another interruption.
    pid_t campaign = start(CAMPAIGN " --time 10m");
    await("test -s out/.lock");
    kill(campaign, SIGTERM);
    cr_assert_eq(process_wait(campaign), 0);
    run(0, CAMPAIGN " --runs 0 --fail-on-new");
}

static void expect_clean_stop(int signal) {
    pid_t campaign = start(CAMPAIGN " --time 10m");
    await_both_findings();
    kill(campaign, signal);
    cr_assert_eq(process_wait(campaign), 0);
    cr_expect(field_flag(read_json("out/summary.json"), "interrupted"));
    expect_text(run(0, "cat background.log"), "2 new");
    cr_expect(path_exists("out/report.html"));
    await_no_process();
}

Test(interruptions, sigterm_stops_cleanly) {
    expect_clean_stop(SIGTERM);
}

Test(interruptions, ctrl_c_stops_cleanly) {
    expect_clean_stop(SIGINT);
}

Test(interruptions, a_second_campaign_on_the_folder_is_refused_and_harms_nothing) {
    pid_t campaign = start(CAMPAIGN " --time 10m");
    await_both_findings();
    expect_text(run(2, CAMPAIGN " --runs 1"), "another spvhound is writing");
    expect_text(run(2, "mkdir -p other/findings; spvhound merge out other"), "another spvhound");
    kill(campaign, SIGTERM);
    cr_assert_eq(process_wait(campaign), 0);
    cr_expect_eq(count_of_status("out", "new"), 2);
}

Test(interruptions, a_job_that_is_killed_is_replaced) {
    pid_t campaign = start(CAMPAIGN " --time 10m");
    await_both_findings();
    run(0, "kill -9 $(cut -d' ' -f1 /proc/%d/task/%d/children)", campaign, campaign);
    await("grep -q 'a new one takes its place' background.log");
    kill(campaign, SIGTERM);
    cr_assert_eq(process_wait(campaign), 0);
    cr_expect_eq(field_count(first_of(read_json("out/summary.json"), "targets"), "jobs_lost"), 1);
}
