// Works out the groups from the causes that the findings record. Nothing here runs a tool, and the
// result depends on the set of findings alone.
#pragma once

#include "campaign/findings/store.h"

// Sets `group`, `group_evidence` and `group_members` in each.
void grouping_assign(FindingList *findings);
// Does so for a campaign's folder, and rewrites the findings that change. The caller holds its
// lock.
bool grouping_update(const char *folder, Error *error);
