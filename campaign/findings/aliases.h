// Findings whose ids have changed. Each former id stays in the findings' folder, as a link.
#pragma once

#include "base/error.h"

// Moves each finding that has a new id to the folder of that name, and joins what is stored under
// a finding's aliases to it.
bool aliases_settle(const char *findings_folder, Error *error);
