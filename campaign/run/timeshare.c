#include "campaign/run/timeshare.h"

#include <math.h>

static const double TURNS_PER_WORKLOAD = 4;
static const double TURN_SECONDS_MIN = 2;
static const double TURN_SECONDS_MAX = 30;
// The workload that gains most gets this many times the share of one that gains nothing.
static const double WEIGHT_MAX = 4;

double timeshare_turn_seconds(const Campaign *campaign) {
    const CampaignOptions *options = campaign->options;
    double total = options->seconds > 0 ? options->seconds * options->jobs : options->cpu_seconds;
    if (campaign->workload_count == 1 || total <= 0)
        return 0;
    double fair = total / (double)campaign->workload_count;
    return fmin(fmax(fair / TURNS_PER_WORKLOAD, fmin(fair, TURN_SECONDS_MIN)), TURN_SECONDS_MAX);
}

// With an aim, the others still get a little: they may call into a library that has changed.
static double weight_by_aim(const Workload *workload) {
    if (!workload->aim)
        return 1;
    return !workload->aim->goal_count ? 0.03 : workload->has_aim_in_reach ? 1 : 0.06;
}

double timeshare_turn_of(const Campaign *campaign, const Workload *workload) {
    bool has_goals = false;
    for (size_t i = 0; i < campaign->workload_count; i++)
        has_goals |= campaign->workloads[i].aim && campaign->workloads[i].aim->goal_count;
    double usual = timeshare_turn_seconds(campaign);
    return has_goals && !workload->has_aim_in_reach ? fmin(usual, TURN_SECONDS_MIN) : usual;
}

Workload *timeshare_choose(const Campaign *campaign, const double *pending) {
    double best_gain = 0;
    for (size_t i = 0; i < campaign->workload_count; i++)
        best_gain = fmax(best_gain, campaign->workloads[i].gain);
    Workload *chosen = NULL;
    double least = INFINITY;
    for (size_t i = 0; i < campaign->workload_count; i++) {
        Workload *workload = &campaign->workloads[i];
        double weight =
            1 + (best_gain > 0 ? (WEIGHT_MAX - 1) * sqrt(workload->gain / best_gain) : 0);
        double had = (workload->seconds + pending[i]) / weight / weight_by_aim(workload);
        if (!workload->is_over && had < least) {
            least = had;
            chosen = workload;
        }
    }
    return chosen;
}

void timeshare_rate(Workload *workload, uint64_t blocks_before, double seconds) {
    if (workload->aim && !workload->has_aim_in_reach)
        workload->has_aim_in_reach = aim_is_in_reach(workload->aim);
    uint64_t blocks = workload->shared->progress.blocks;
    if (blocks && seconds > 0)
        workload->gain =
            (workload->gain + (double)(blocks - blocks_before) / (double)blocks / seconds) / 2;
}
