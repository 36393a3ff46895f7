// One input against every installed build of a target.
#pragma once

#include "campaign/findings/finding.h"
#include "campaign/tool_cache.h"

// The result of a build that could not start, or whose helper could not.
#define RESULT_NOT_RUN "not-run"

// Sets a row for each build from the newest down, and the conclusion, such as "fixed since 2026.4".
// `finding` already describes the result on `subject`, and gives the settings.
void builds_table_add(Finding *finding, ToolCache *tools, const Subject *subject, Bytes input);

// Whether the table has a result for each installed build and for no other.
bool builds_table_is_current(const Finding *finding, const Subject *subject);
