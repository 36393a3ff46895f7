// Writes regression entries.
#pragma once

#include "campaign/regression/check.h"

// Makes what happened in the plan's checks the expectations of their entries. Returns how many
// entries changed through `changed`.
bool regression_update(const CheckPlan *plan, size_t *changed, Error *error);

// Adds an entry for a finding or an input below `folder`, with its result on each installed build.
// `path` receives the entry's file.
bool regression_add(const char *folder, const char *name, const Choice *choice, unsigned jobs,
                    Path *path, Error *error);
