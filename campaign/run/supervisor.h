// Starts, pauses, replaces and stops the jobs of a campaign.
//
// There is a slot for each of --jobs. A slot runs one job at a time, and keeps a paused job for
// each other subject that it has served, since loading a corpus again would cost whole turns.
#pragma once

#include "campaign/campaign.h"

// Returns when the time or the runs are used up, or on an interrupt. No job is left then.
bool supervisor_run(Campaign *campaign, void (*show)(const Campaign *campaign), Error *error);
