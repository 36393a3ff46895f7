// One input against every installed build of a target.
#pragma once

#include "campaign/document.h"
#include "campaign/tool_cache.h"

// Sets "builds", a row for each build from the newest down, and "builds_conclusion", such as
// "fixed since 2026.4". `record` already describes the result on `subject`, and gives the settings.
void builds_table_add(json_t *record, ToolCache *tools, const Subject *subject, Bytes input);

// Whether the table has a row for each installed build and for no other.
bool builds_table_is_current(const json_t *record, const Subject *subject);
