#include "campaign/timeshare.h"

#include <math.h>

static const double TURNS_PER_FRONT = 4;
static const double TURN_SECONDS_MIN = 2;
static const double TURN_SECONDS_MAX = 30;
// The front that gains most gets this many times the share of one that gains nothing.
static const double FAVOUR_MAX = 4;

double timeshare_turn_seconds(const Campaign *campaign) {
    const CampaignOptions *options = campaign->options;
    double total = options->seconds > 0 ? options->seconds * options->jobs : options->cpu_seconds;
    if (campaign->front_count == 1 || total <= 0)
        return 0;
    double fair = total / (double)campaign->front_count;
    return fmin(fmax(fair / TURNS_PER_FRONT, fmin(fair, TURN_SECONDS_MIN)), TURN_SECONDS_MAX);
}

Front *timeshare_choose(const Campaign *campaign, const double *promised) {
    double best_gain = 0;
    for (size_t i = 0; i < campaign->front_count; i++)
        best_gain = fmax(best_gain, campaign->fronts[i].gain);
    Front *chosen = NULL;
    double least = INFINITY;
    for (size_t i = 0; i < campaign->front_count; i++) {
        Front *front = &campaign->fronts[i];
        double weight = 1 + (best_gain > 0 ? (FAVOUR_MAX - 1) * sqrt(front->gain / best_gain) : 0);
        double had = (front->seconds + promised[i]) / weight;
        if (!front->is_over && had < least) {
            least = had;
            chosen = front;
        }
    }
    return chosen;
}

void timeshare_rate(Front *front, uint64_t blocks_before, double seconds) {
    uint64_t blocks = front->exchange->progress.blocks;
    if (blocks && seconds > 0)
        front->gain =
            (front->gain + (double)(blocks - blocks_before) / (double)blocks / seconds) / 2;
}
