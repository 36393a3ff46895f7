// Shares the time of a campaign among its subjects, favouring those that still gain coverage.
#pragma once

#include "campaign/campaign.h"

// How long a job runs before the choice is made again; 0 for as long as it likes.
double timeshare_turn_seconds(const Campaign *campaign);
// The workload that is furthest behind its share, or NULL if all are over. `pending` holds, for
// each workload, the seconds left in the turns that are under way.
Workload *timeshare_choose(const Campaign *campaign, const double *pending);
// After a turn that started with `blocks_before`.
void timeshare_rate(Workload *workload, uint64_t blocks_before, double seconds);
// The length of this workload's next turn, which is short if others have better prospects.
double timeshare_turn_of(const Campaign *campaign, const Workload *workload);
