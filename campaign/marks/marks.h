// Works out each group's mark. A mark names the findings that its group had at the time, so it
// outlasts a change of leader, and the result depends on the set of marks alone.
#pragma once

#include "campaign/groups/group.h"

// Sets `mark` in every finding to its group's. `records` are as mark_files_read() returns them.
void marks_apply(const json_t *records, GroupList *groups);
// When the latest fix was seen that a finding of the group is back from; "" if none is back.
const char *marks_undone_fix(const Group *group);
