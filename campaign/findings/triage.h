// After fuzzing, every finding in the folder is replayed on today's builds and given its status.
// Those that still fail are reduced, checked with the stock tool and tried on the other builds.
#pragma once

#include "campaign/campaign.h"

// `reported` holds the ids that a finished run has listed: they are no longer new.
bool triage_run(const Campaign *campaign, const TextList *reported, Error *error);
