// What a campaign, and one finding's input, have reached of an aim.
#pragma once

#include "campaign/findings/finding.h"
#include "engine/aim.h"

// A row of summary.json for each changed or named function, sorted by name.
json_t *aim_report_functions(const Aim *aim);
// Runs the finding's input, and sets its `changed_functions`.
bool aim_report_finding(const Aim *aim, const Subject *subject, Finding *finding, Error *error);
