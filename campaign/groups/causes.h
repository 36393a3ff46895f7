// Finds out what a fault hangs on, by running changed forms of its input. The result is stored in
// the finding, so that no later grouping needs a tool.
#pragma once

#include "campaign/findings/finding.h"
#include "campaign/tool_cache.h"

// Sets `causes` and `needs`, and `probed` unless a run gave no verdict. `subject` shows the fault.
void causes_find(Finding *finding, ToolCache *tools, const Subject *subject);
