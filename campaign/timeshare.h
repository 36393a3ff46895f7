// Shares the time of a campaign among its subjects, favouring those that still gain coverage.
#pragma once

#include "campaign/campaign.h"

// How long a job runs before the choice is made again; 0 for as long as it likes.
double timeshare_turn_seconds(const Campaign *campaign);
// The front that is furthest behind its share, or NULL if all are over. `promised` holds, for each
// front, the seconds left in the turns that are under way.
Front *timeshare_choose(const Campaign *campaign, const double *promised);
// After a turn that started with `blocks_before`.
void timeshare_rate(Front *front, uint64_t blocks_before, double seconds);
