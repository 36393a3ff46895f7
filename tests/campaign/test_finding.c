#include "campaign/findings/join.h"

#include <criterion/criterion.h>

static Finding parse(const char *text) {
    json_t *object = json_loads(text, 0, NULL);
    cr_assert_not_null(object, "%s", text);
    Finding finding = finding_from_json(object);
    json_decref(object);
    return finding;
}

Test(finding, reads_typed_members_and_writes_unknown_fields_back_at_every_depth) {
    Finding finding =
        parse("{\"id\": \"ab\", \"rank\": 2, \"status\": \"flaky\", \"extra\": {\"a\": 1},"
              "\"stock\": {\"command\": \"c\", \"extra\": 2}, \"stack\": [\"f\", \"\\u001b\"],"
              "\"builds\": [{\"build\": \"1\", \"extra\": 3}], \"hits\": \"many\","
              "\"shards\": {\"s\": {\"hits\": 5, \"extra\": 4}}}");
    cr_expect(finding.rank == 2 && finding.status == STATUS_FLAKY && finding.hits == 0);
    cr_expect_str_eq(finding.stack.items[1], "\\x1b");
    cr_expect_str_eq(finding.title, "");
    cr_expect_eq(finding_shard(&finding, "s")->hits, 5);
    finding_add_hits(&finding, "s", 1);

    json_t *object = finding_to_json(&finding);
    int top, stock, build, shard, hits;
    cr_assert_eq(json_unpack(object, "{s:{s:i}, s:{s:i}, s:[{s:i}], s:{s:{s:i, s:i}}}", "extra",
                             "a", &top, "stock", "extra", &stock, "builds", "extra", &build,
                             "shards", "s", "extra", &shard, "hits", &hits),
                 0);
    cr_expect(top == 1 && stock == 2 && build == 3 && shard == 4 && hits == 6);
    cr_expect_null(json_object_get(object, "fixed_in"));
    json_decref(object);
    finding_free(&finding);
}

Test(finding, new_evidence_leaves_the_history_and_the_unknown_fields) {
    Finding stored = parse("{\"title\": \"old\", \"hits\": 7, \"fixed_in\": \"2\", \"extra\": 1}");
    Finding fresh = parse("{\"title\": \"new\", \"hits\": 1}");
    finding_copy_evidence(&stored, &fresh);
    cr_expect_str_eq(stored.title, "new");
    cr_expect_str_eq(stored.fixed_in, "");
    cr_expect_eq(stored.hits, 7);
    cr_expect_eq(json_object_size(stored.unknown), 1);
    finding_free(&stored);
    finding_free(&fresh);
}

Test(finding, joining_prefers_the_newer_build_and_keeps_both_sides_unknown_fields) {
    static const char *const sides[] = {
        "{\"build\": \"9\", \"rank\": 1, \"left\": 1, \"both\": 1, \"first_seen\": \"1\","
        "\"mutation\": \"first\", \"shards\": {\"a\": {\"hits\": 1, \"status\": \"fixed\"}}}",
        "{\"build\": \"15\", \"rank\": 2, \"right\": 1, \"both\": 2, \"first_seen\": \"2\","
        "\"shards\": {\"b\": {\"hits\": 2, \"status\": \"known\"}}}"};
    json_t *results[2];
    for (size_t first = 0; first < 2; first++) {
        Finding ours = parse(sides[first]), theirs = parse(sides[1 - first]);
        finding_join(&ours, &theirs);
        cr_expect_str_eq(ours.build, "15");
        cr_expect_str_eq(ours.mutation, "first");
        cr_expect(ours.hits == 3 && ours.status == STATUS_KNOWN);
        cr_expect_eq(json_object_size(ours.unknown), 3);
        results[first] = finding_to_json(&ours);
        finding_free(&ours);
        finding_free(&theirs);
    }
    cr_expect(json_equal(results[0], results[1]));
    json_decref(results[0]);
    json_decref(results[1]);
}
