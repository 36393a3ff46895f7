// Findings with one cause, as their `group` fields say. Nothing here runs a tool.
#pragma once

#include "campaign/findings/store.h"

typedef struct {
    const Finding *const *members; // the best reproducer first
    size_t count;
    const Finding *leader; // members[0]; its id, rank and title are the group's
    Status status;         // known if any member is; else new, flaky or fixed, in that order
    uint64_t hits;
} Group;

#define FOR_EACH_MEMBER_OF(member, group)                                                          \
    for (const Finding *const *member##_at = (group)->members, *(member);                          \
         member##_at < (group)->members + (group)->count && ((member) = *member##_at);             \
         member##_at++)

// What maintainers care about most comes first.
typedef struct {
    Group *items;
    size_t count;
    FindingList findings;
    const Finding **members; // of all the groups
} GroupList;

#define FOR_EACH_GROUP(group, list)                                                                \
    for (const Group *(group) = (list)->items; (group) < (list)->items + (list)->count; (group)++)

// It takes the findings over. Their order plays no part.
GroupList group_list_make(FindingList findings);
// `folder` is a campaign's. Each finding gets its group's mark.
GroupList group_list_read(const char *folder);
// The same, by finding_list_read_briefly().
GroupList group_list_read_briefly(const char *folder);
// The group of the finding with this id, or NULL.
const Group *group_list_find(const GroupList *list, const char *id);
void group_list_free(GroupList *list);

// Negative if the left is the better one to lead a group.
int group_compare_reproducers(const Finding *left, const Finding *right);

// Whether it has a mark that closes it, and that has not lapsed.
bool group_is_marked(const Group *group);
// Whether a job that was asked to fail on news does so for this group.
bool group_fails_job(const Group *group, uint64_t failing_rank);
