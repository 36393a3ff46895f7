// From what the user calls a finding to its folder.
#pragma once

#include "base/files.h"

#define DEFAULT_CAMPAIGN_FOLDER "spvhound-out"

// A finding is named by its folder, by its finding.json or report.md, or by a prefix of its id or
// of an alias. A prefix may follow the path of a campaign folder. `folder` is left empty if the
// name is a plain file's. An ambiguous or unknown prefix is an error.
bool lookup_finding(const char *name, Path *folder, Error *error);
// The same for a command that takes no plain file, so the finding's input names it too. A bare
// prefix is looked up in `campaign`, unless that is NULL.
bool lookup_stored_finding(const char *name, const char *campaign, Path *folder, Error *error);
// The campaign folder of a command that names none: the default one, or else the working folder if
// that is a campaign's.
const char *lookup_usual_campaign(void);
