#include "base/memory.h"
#include "campaign/run/timeshare.h"

#include <criterion/criterion.h>
#include <stdlib.h>

Test(timeshare, favours_the_workload_that_gains_and_starves_none) {
    enum { GAINING, STALLED, OVER, WORKLOAD_COUNT };
    SharedState *shared_states = memory_zeroed(WORKLOAD_COUNT, sizeof *shared_states);
    Workload workloads[WORKLOAD_COUNT] = {{.shared = shared_states},
                                          {.shared = shared_states + 1},
                                          {.shared = shared_states + 2, .is_over = true}};
    Campaign campaign = {.options = &(CampaignOptions){.seconds = 3600, .jobs = 1},
                         .workloads = workloads,
                         .workload_count = WORKLOAD_COUNT};
    double turn = timeshare_turn_seconds(&campaign);
    for (int turns = 0; turns < 120; turns++) {
        Workload *workload = timeshare_choose(&campaign, (double[WORKLOAD_COUNT]){0});
        uint64_t before = workload->shared->progress.blocks;
        workload->shared->progress.blocks += !before                           ? 1000
                                             : workload == &workloads[GAINING] ? 100
                                                                               : 0;
        workload->seconds += turn;
        timeshare_rate(workload, before, turn);
    }
    cr_expect_gt(workloads[GAINING].seconds, 3 * workloads[STALLED].seconds);
    cr_expect_gt(workloads[STALLED].seconds, workloads[GAINING].seconds / 5);
    cr_expect_eq(workloads[OVER].seconds, 0);
    free(shared_states);
}
