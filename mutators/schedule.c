#include "mutators/schedule.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>

enum { RECORDS_PER_UPDATE = 256 };

// Costs are in runs of the tool; rewards are in kept inputs.
static const double cost_unapplied = 0.1;
static const double cost_crash = 10;
static const double reward_without_blocks = 0.25;
static const double reward_finding = 5;
// Each mutation is taken to have had this much reward at the average rate, so luck counts little.
static const double prior_reward = 3;
// What yielded long ago has probably run dry.
static const double decay_per_update = 0.997;
// No mutation starves, and none takes over.
static const double factor_min = 0.2;
static const double factor_max = 6;

typedef struct {
    double share; // by the mix alone
    double cost;
    double reward;
} Arm;

struct Schedule {
    const Mutator *mutator;
    uint64_t records;
    double *sums[2]; // of the weights up to each mutation, without and with a donor
    Arm arms[];
};

static double yield_factor(const Arm *arm, double average_rate) {
    double factor = (arm->reward + prior_reward) / (arm->cost * average_rate + prior_reward);
    return factor < factor_min ? factor_min : factor > factor_max ? factor_max : factor;
}

static void update_weights(Schedule *schedule) {
    size_t count = schedule->mutator->mutation_count;
    double cost = 1;
    double reward = 0;
    for (Arm *arm = schedule->arms; arm < schedule->arms + count; arm++) {
        cost += arm->cost *= decay_per_update;
        reward += arm->reward *= decay_per_update;
    }
    double sums[2] = {0, 0};
    for (size_t i = 0; i < count; i++) {
        Arm *arm = &schedule->arms[i];
        double weight = arm->share * yield_factor(arm, reward / cost);
        schedule->sums[0][i] = sums[0] += schedule->mutator->mutations[i].needs_donor ? 0 : weight;
        schedule->sums[1][i] = sums[1] += weight;
    }
}

static unsigned weight_in(const MutationMix *mix, const Mutation *mutation) {
    bool is_favoured = mix->favoured.name && text_equal(mix->favoured.name, mutation->name);
    return is_favoured ? mix->favoured.weight : mutation->weight;
}

Schedule *schedule_create(const Mutator *mutator, const MutationMix *mix) {
    Schedule *schedule = memory_zeroed(1, sizeof *schedule + mutator->mutation_count * sizeof(Arm));
    schedule->mutator = mutator;
    for (size_t i = 0; i < COUNT_OF(schedule->sums); i++)
        schedule->sums[i] = memory_zeroed(mutator->mutation_count, sizeof(double));
    double totals[2] = {0, 0};
    for (size_t i = 0; i < mutator->mutation_count; i++)
        totals[mutator->mutations[i].preserving] += weight_in(mix, &mutator->mutations[i]);
    for (size_t i = 0; i < mutator->mutation_count; i++) {
        const Mutation *mutation = &mutator->mutations[i];
        double percent =
            mutation->preserving ? mix->preserving_percent : 100.0 - mix->preserving_percent;
        if (totals[!mutation->preserving] == 0)
            percent = 100;
        if (mutation->weight)
            schedule->arms[i].share = percent * weight_in(mix, mutation) /
                                      totals[mutation->preserving] / (1 + mutation->extra_cost);
    }
    update_weights(schedule);
    return schedule;
}

size_t schedule_pick(Schedule *schedule, Random *random, bool have_donor) {
    return random_weighted(random, schedule->sums[have_donor], schedule->mutator->mutation_count);
}

void schedule_record(Schedule *schedule, size_t mutation, const MutationResult *result) {
    Arm *arm = &schedule->arms[mutation];
    arm->cost += schedule->mutator->mutations[mutation].extra_cost;
    if (result->applied) {
        arm->cost += result->crashed ? cost_crash : 1;
        arm->reward += result->new_blocks ? 1 : result->kept ? reward_without_blocks : 0;
        arm->reward += result->new_finding ? reward_finding : 0;
    } else {
        arm->cost += cost_unapplied;
    }
    if (++schedule->records % RECORDS_PER_UPDATE == 0)
        update_weights(schedule);
}

void schedule_destroy(Schedule *schedule) {
    for (size_t i = 0; schedule && i < COUNT_OF(schedule->sums); i++)
        free(schedule->sums[i]);
    free(schedule);
}
