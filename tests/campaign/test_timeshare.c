#include "base/memory.h"
#include "campaign/timeshare.h"

#include <criterion/criterion.h>
#include <stdlib.h>

Test(timeshare, favours_the_front_that_gains_and_starves_none) {
    enum { GAINING, STALLED, OVER, FRONT_COUNT };
    Exchange *exchanges = memory_zeroed(FRONT_COUNT, sizeof *exchanges);
    Front fronts[FRONT_COUNT] = {{.exchange = exchanges},
                                 {.exchange = exchanges + 1},
                                 {.exchange = exchanges + 2, .is_over = true}};
    Campaign campaign = {.options = &(CampaignOptions){.seconds = 3600, .jobs = 1},
                         .fronts = fronts,
                         .front_count = FRONT_COUNT};
    double turn = timeshare_turn_seconds(&campaign);
    for (int turns = 0; turns < 120; turns++) {
        Front *front = timeshare_choose(&campaign, (double[FRONT_COUNT]){0});
        uint64_t before = front->exchange->progress.blocks;
        front->exchange->progress.blocks += !before ? 1000 : front == &fronts[GAINING] ? 100 : 0;
        front->seconds += turn;
        timeshare_rate(front, before, turn);
    }
    cr_expect_gt(fronts[GAINING].seconds, 3 * fronts[STALLED].seconds);
    cr_expect_gt(fronts[STALLED].seconds, fronts[GAINING].seconds / 5);
    cr_expect_eq(fronts[OVER].seconds, 0);
    free(exchanges);
}
