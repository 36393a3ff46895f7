#include "campaign/groups/group.h"
#include "campaign/groups/grouping.h"

#include <criterion/criterion.h>

// `causes` are keys of one letter.
static void add(json_t *findings, const char *id, int rank, const char *status,
                const char *causes) {
    json_t *rows = json_array();
    for (; *causes; causes++)
        json_array_append_new(rows,
                              json_pack("{s:s#, s:s#}", "key", causes, 1, "evidence", causes, 1));
    json_array_append_new(findings, json_pack("{s:s, s:i, s:s, s:i, s:o}", "id", id, "rank", rank,
                                              "status", status, "hits", 2, "causes", rows));
}

static GroupList groups_of(json_t *array) {
    FindingList findings = finding_list_from_json(array);
    json_decref(array);
    grouping_assign(&findings);
    return group_list_make(findings);
}

Test(grouping, shared_causes_join_findings_in_any_order_under_the_best_live_one) {
    static const struct {
        const char *id, *status, *causes;
        int rank;
    } rows[] = {{"a", "fixed", "x", 1},
                {"b", "new", "xy", 3},
                {"c", "new", "y", 2},
                {"d", "new", "z", 1},
                {"e", "new", "", 4}};
    for (size_t first = 0; first < 5; first++) {
        json_t *findings = json_array();
        for (size_t i = first; i < first + 5; i++)
            add(findings, rows[i % 5].id, rows[i % 5].rank, rows[i % 5].status, rows[i % 5].causes);
        GroupList groups = groups_of(findings);
        cr_assert_eq(groups.count, 3);
        cr_expect_str_eq(groups.items[0].leader->id, "d");
        const Group *joined = &groups.items[1];
        cr_assert(joined->count == 3 && joined->hits == 6 && joined->status == STATUS_NEW);
        FOR_EACH_MEMBER_OF (member, joined)
            cr_expect_str_eq(member->group, "c");
        cr_expect_str_eq(joined->members[1]->group_evidence, "c and b: y");
        cr_expect_str_eq(joined->members[2]->group_evidence, "b and a: x");
        cr_expect_eq(joined->leader->group_members.count, 2);
        group_list_free(&groups);
    }
}

Test(grouping, a_new_finding_fails_a_job_unless_its_group_has_a_known_one) {
    static const char *const others[] = {"known", "new", "flaky", "fixed"};
    for (size_t i = 0; i < 4; i++) {
        json_t *findings = json_array();
        add(findings, "a", 1, "new", "x");
        add(findings, "b", 2, others[i], "x");
        GroupList groups = groups_of(findings);
        cr_assert_eq(groups.count, 1);
        cr_expect_eq(group_fails_job(groups.items, 4), i > 0, "%s", others[i]);
        group_list_free(&groups);
    }
}

Test(grouping, findings_that_were_never_grouped_lead_themselves) {
    json_t *findings = json_array();
    add(findings, "a", 2, "new", "");
    add(findings, "b", 1, "new", "");
    GroupList groups = group_list_make(finding_list_from_json(findings));
    json_decref(findings);
    cr_assert_eq(groups.count, 2);
    cr_expect_str_eq(finding_group(groups.items->leader), "b");
    group_list_free(&groups);
}
