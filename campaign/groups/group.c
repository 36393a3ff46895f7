#include "campaign/groups/group.h"

#include "base/memory.h"
#include "campaign/findings/evidence.h"
#include "campaign/findings/join.h"
#include "campaign/marks/mark_file.h"
#include "campaign/marks/marks.h"
#include "campaign/shard.h"

#include <stdlib.h>
#include <string.h>

// An input that is too large to show has no text.
static uint64_t text_size(const Finding *finding) {
    return *finding->text ? strlen(finding->text) : UINT64_MAX;
}

int group_compare_reproducers(const Finding *left, const Finding *right) {
    enum { CRITERIA = 6 };
    uint64_t flaws[2][CRITERIA];
    for (size_t side = 0; side < 2; side++) {
        const Finding *finding = side ? right : left;
        const uint64_t own[CRITERIA] = {status_position(finding->status),
                                        *finding->check_note != 0,
                                        finding->rank,
                                        !evidence_stock_is(finding, STOCK_CONFIRMED),
                                        !finding->reduced,
                                        text_size(finding)};
        memcpy(flaws[side], own, sizeof own);
    }
    for (size_t i = 0; i < CRITERIA; i++)
        if (flaws[0][i] != flaws[1][i])
            return flaws[0][i] < flaws[1][i] ? -1 : 1;
    return strcmp(left->id, right->id);
}

// A member's `group` has named its leader, who is in turn the best of those that name it. So the
// leader is found in a summary too, which lacks what the choice goes by.
static int compare_members(const void *left, const void *right) {
    const Finding *a = *(const Finding *const *)left, *b = *(const Finding *const *)right;
    int order = strcmp(finding_group(a), finding_group(b));
    order = order ? order : finding_leads(b) - finding_leads(a);
    return order ? order : group_compare_reproducers(a, b);
}

static int compare_groups(const void *left, const void *right) {
    return finding_compare_importance(((const Group *)left)->leader,
                                      ((const Group *)right)->leader);
}

GroupList group_list_make(FindingList findings) {
    GroupList list = {.items = memory_zeroed(findings.count + 1, sizeof(Group)),
                      .findings = findings,
                      .members = memory_zeroed(findings.count + 1, sizeof(const Finding *))};
    for (size_t i = 0; i < findings.count; i++)
        list.members[i] = &findings.items[i];
    qsort(list.members, findings.count, sizeof(const Finding *), compare_members);
    Group *group = NULL;
    for (size_t i = 0; i < findings.count; i++) {
        const Finding *member = list.members[i];
        if (!group || !text_equal(finding_group(member), finding_group(group->leader))) {
            group = &list.items[list.count++];
            *group = (Group){.members = &list.members[i], .leader = member, .status = STATUS_FIXED};
        }
        group->count++;
        group->status = status_join(group->status, member->status);
        group->hits += member->hits;
    }
    qsort(list.items, list.count, sizeof(Group), compare_groups);
    return list;
}

static GroupList with_marks(const char *folder, FindingList findings) {
    GroupList list = group_list_make(findings);
    json_t *records = mark_files_read(folder);
    marks_apply(records, &list);
    json_decref(records);
    return list;
}

GroupList group_list_read(const char *folder) {
    return with_marks(folder, finding_list_read(shard_findings_folder(folder).text));
}

GroupList group_list_read_briefly(const char *folder) {
    return with_marks(folder, finding_list_read_briefly(shard_findings_folder(folder).text));
}

const Group *group_list_find(const GroupList *list, const char *id) {
    FOR_EACH_GROUP (group, list)
        FOR_EACH_MEMBER_OF (member, group)
            if (text_equal(member->id, id))
                return group;
    return NULL;
}

void group_list_free(GroupList *list) {
    finding_list_free(&list->findings);
    free(list->members);
    free(list->items);
    *list = (GroupList){0};
}

bool group_is_marked(const Group *group) {
    const Mark *mark = &group->leader->mark;
    return *mark->state && !text_equal(mark->state, MARK_OPEN) && !mark->lapsed;
}

bool group_fails_job(const Group *group, uint64_t failing_rank) {
    return group->status == STATUS_NEW && !group_is_marked(group) && failing_rank &&
           group->leader->rank <= failing_rank;
}
