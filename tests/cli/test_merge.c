#include "tests/support/program.h"

static void run_two_shards(void) {
    enter_scratch();
    run(0, "for seed in 1 2; do UNRULY=crash spvhound fuzz --lib \"$UNRULY_LIB\" --runs 200 -j1 "
           "--seed $seed --out shard$seed; done");
}

TestSuite(merge, .init = run_two_shards, .fini = leave_scratch);

static uint64_t hits_in(const char *folder) {
    return field_count(
        read_json(path_join(finding_of_kind(folder, "signal").text, "finding.json").text), "hits");
}

Test(merge, any_order_any_grouping_and_any_repetition_give_the_same_folder) {
    run(1, "spvhound merge a shard1 shard2 --fail-on-new");
    run(0, "spvhound merge b shard2 shard1; diff -r a b");
    run(0, "spvhound merge b shard1 shard2 shard1 b; diff -r a b");
    run(0, "spvhound merge c shard2; spvhound merge c shard1; diff -r a c");
    run(0, "spvhound merge d c shard1; diff -r a d");
    cr_expect_eq(hits_in("a"), hits_in("shard1") + hits_in("shard2"));
    cr_expect_eq(field_count(read_json("a/summary.json"), "runs"), 400);
    run(0, "for file in shard?/corpus/custom/*; do cmp $file a/corpus/custom/${file##*/}; done");
    run(1, "UNRULY=crash spvhound repro %s", finding_of_kind("a", "signal").text);
}

Test(merge, bad_shards_are_reported_and_the_rest_is_kept) {
    run(0,
        "cp -r shard2 newer; sed -i 's/\"format\": 1/\"format\": 2/' newer/summary.json; "
        "echo '{' >%s/finding.json; rm shard2/summary.json",
        finding_of_kind("shard2", "assertion").text);
    const char *text = run(0, "spvhound merge out absent newer shard2 shard1");
    expect_text(text, "absent: no such folder");
    expect_text(text, "newer/summary.json: written by a newer spvhound");
    expect_text(text, "shard2: half-written");
    expect_text(text, "finding.json: line 2");
    cr_expect_eq(json_array_size(json_object_get(read_json("out/summary.json"), "problems")), 4);
    cr_expect_eq(count_of_status("out", "new"), 2);
    cr_expect_gt(hits_in("out"), hits_in("shard1"));
}

Test(merge, a_merged_folder_resumes_and_what_one_shard_knew_is_no_news) {
    run(0, "spvhound merge out shard1; UNRULY=crash spvhound fuzz --lib \"$UNRULY_LIB\" --runs 0 "
           "--out out");
    run(0, "spvhound merge out shard2 --fail-on-new");
    cr_expect_eq(count_of_status("out", "known"), 2);
}
