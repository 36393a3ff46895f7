#include "engine/aiming.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

enum {
    // Each costs a breakpoint. Beyond so many in a run, the most common is no longer watched.
    GOALS_PER_RUN = 16,
    AIMED_PERCENT = 70,
    // For one goal, and for valid and invalid inputs each.
    HOLDERS_OF_ANY_DESCENT = 2,
    HOLDERS_MAX = 48,
    // The blocks' source is the first: see engine/feedback/sources.c.
    DOMAIN_OF_BLOCKS = 0,
};

typedef struct {
    uint32_t blocks[GOALS_PER_RUN];
    uint32_t features[GOALS_PER_RUN];
    size_t count;
} Goals;

typedef struct {
    uint64_t runs;
    uint32_t holders[2]; // the invalid and the valid entries that reach it
    double energy;       // of those together
} GoalState;

struct Aiming {
    const Aim *aim;
    Coverage *coverage;
    uint32_t *blocks;  // the aim's block for each of the coverage's, or NO_BLOCK
    GoalState *states; // for each of the aim's blocks
    Goals latest;
    Goals *held; // by each entry
    size_t entry_count, entry_capacity;
    double *weight_sums; // of the entries at the last update
    size_t weighted_count, weight_capacity;
    TellingOpcodes opcodes;
    uint32_t *constants;
    size_t constant_count, constant_capacity;
};

Aiming *aiming_create(const Aim *aim, Coverage *coverage) {
    if (!aim)
        return NULL;
    const CodeGraph *graph = &aim->graph;
    Aiming *aiming = memory_zeroed(1, sizeof *aiming);
    *aiming = (Aiming){.aim = aim,
                       .coverage = coverage,
                       .blocks = memory_zeroed(coverage_block_count(coverage), sizeof(uint32_t)),
                       .states = memory_zeroed(graph->block_count + 1, sizeof(GoalState))};
    for (size_t i = 0; i < coverage_block_count(coverage); i++)
        aiming->blocks[i] = code_graph_block_at(graph, coverage_block_offset(coverage, i));
    for (size_t i = 0; i < graph->block_count; i++)
        if (aim->is_goal[i] && graph->blocks[i].compared)
            ARRAY_PUSH(aiming->constants, aiming->constant_count, aiming->constant_capacity,
                       graph->blocks[i].compared);
    return aiming;
}

void aiming_destroy(Aiming *aiming) {
    if (!aiming)
        return;
    free(aiming->blocks);
    free(aiming->states);
    free(aiming->held);
    free(aiming->weight_sums);
    free(aiming->constants);
    telling_opcodes_free(&aiming->opcodes);
    free(aiming);
}

static uint32_t block_of(const Aiming *aiming, uint32_t feature) {
    return aiming->blocks[coverage_block_of(aiming->coverage, feature)];
}

static void add_goal(Aiming *aiming, uint32_t block, uint32_t feature) {
    Goals *goals = &aiming->latest;
    const GoalState *states = aiming->states;
    size_t place = goals->count;
    if (place == GOALS_PER_RUN) {
        place = 0;
        for (size_t i = 1; i < GOALS_PER_RUN; i++)
            place = states[goals->blocks[i]].runs > states[goals->blocks[place]].runs ? i : place;
        if (states[goals->blocks[place]].runs <= states[block].runs)
            return;
    } else {
        goals->count++;
    }
    goals->blocks[place] = block;
    goals->features[place] = feature;
}

void aiming_note_run(Aiming *aiming) {
    if (!aiming)
        return;
    BlockFeatures hit = coverage_fresh(aiming->coverage);
    aiming->latest.count = 0;
    for (size_t i = 0; i < hit.count; i++) {
        uint32_t block = block_of(aiming, hit.items[i]);
        if (block == NO_BLOCK)
            continue;
        aiming->aim->is_reached[block] = true;
        if (aiming->aim->is_goal[block]) {
            aiming->states[block].runs++;
            add_goal(aiming, block, hit.items[i]);
        }
    }
    coverage_rearm(aiming->coverage,
                   (BlockFeatures){aiming->latest.features, aiming->latest.count});
}

void aiming_note_entry(Aiming *aiming, const CorpusEntry *entry) {
    if (!aiming)
        return;
    ARRAY_PUSH(aiming->held, aiming->entry_count, aiming->entry_capacity, aiming->latest);
    telling_opcodes_add(&aiming->opcodes, buffer_bytes(&entry->input), aiming->latest.count > 0);
    for (size_t i = 0; i < aiming->latest.count; i++)
        aiming->states[aiming->latest.blocks[i]].holders[entry->is_valid]++;
}

static bool holds(const Aiming *aiming, const CorpusEntry *entry, uint32_t block) {
    const Goals *held = entry ? &aiming->held[entry->number - 1] : NULL;
    for (size_t i = 0; held && i < held->count; i++)
        if (held->blocks[i] == block)
            return true;
    return false;
}

// An entry's own mutants mostly reach what it does, and would fill the corpus with one shape.
Arrival aiming_arrival(const Aiming *aiming, const CorpusEntry *parent, bool is_valid) {
    Arrival arrival = {0};
    uint32_t fewest = UINT32_MAX;
    for (size_t i = 0; aiming && i < aiming->latest.count; i++) {
        uint32_t block = aiming->latest.blocks[i],
                 holders = aiming->states[block].holders[is_valid];
        bool is_inherited = holds(aiming, parent, block);
        arrival.has_arrived |= !is_inherited;
        if (holders < fewest && holders < (is_inherited ? HOLDERS_OF_ANY_DESCENT : HOLDERS_MAX)) {
            fewest = holders;
            arrival.is_wanted = true;
            arrival.feature = (Feature){DOMAIN_OF_BLOCKS, aiming->latest.features[i]};
        }
    }
    return arrival;
}

// Each goal has a share, which is larger if it is rare. Its holders divide that by their energy.
static double weight_for_goals(const Aiming *aiming, const CorpusEntry *entry) {
    const Goals *held = &aiming->held[entry->number - 1];
    double weight = 0;
    for (size_t i = 0; i < held->count; i++) {
        const GoalState *goal = &aiming->states[held->blocks[i]];
        weight += corpus_entry_energy(entry) / goal->energy /
                  sqrt(goal->holders[false] + goal->holders[true]);
    }
    return weight;
}

// An entry that was the first to reach the last block before an unreached goal is the best way
// there. Some goals cannot be reached, so this fades with its energy.
static double weight_for_nearness(const Aiming *aiming, const CorpusEntry *entry,
                                  const uint8_t *distances) {
    unsigned least = 0;
    for (size_t i = 0; i < entry->features.count; i++) {
        Feature feature = entry->features.items[i];
        uint32_t block =
            feature.domain == DOMAIN_OF_BLOCKS ? block_of(aiming, feature.key) : NO_BLOCK;
        unsigned distance = block == NO_BLOCK ? 0 : distances[block];
        least = distance && (!least || distance < least) ? distance : least;
    }
    return least ? sqrt(corpus_entry_energy(entry)) / least : 0;
}

void aiming_update(Aiming *aiming, const Corpus *corpus) {
    if (!aiming || !aiming->aim->goal_count)
        return;
    for (size_t i = 0; i < corpus->count; i++)
        for (size_t k = 0; k < aiming->held[i].count; k++)
            aiming->states[aiming->held[i].blocks[k]].energy = 0;
    for (size_t i = 0; i < corpus->count; i++)
        for (size_t k = 0; k < aiming->held[i].count; k++)
            aiming->states[aiming->held[i].blocks[k]].energy +=
                corpus_entry_energy(corpus->entries[i]);
    uint8_t *distances = aim_distances(aiming->aim);
    aiming->weight_sums = memory_grow(aiming->weight_sums, &aiming->weight_capacity,
                                      corpus->count + 1, sizeof(double));
    double sum = 0;
    for (size_t i = 0; i < corpus->count; i++)
        aiming->weight_sums[i] = sum += weight_for_goals(aiming, corpus->entries[i]) +
                                        weight_for_nearness(aiming, corpus->entries[i], distances);
    aiming->weighted_count = sum > 0 ? corpus->count : 0;
    free(distances);
}

CorpusEntry *aiming_pick(const Aiming *aiming, const Corpus *corpus, Random *random) {
    if (!aiming || !aiming->weighted_count || !random_percent(random, AIMED_PERCENT))
        return NULL;
    return corpus->entries[random_weighted(random, aiming->weight_sums, aiming->weighted_count)];
}

BoundaryHints aiming_hints(const Aiming *aiming, Random *random) {
    size_t count = aiming->constant_count;
    return (BoundaryHints){count ? aiming->constants[random_below(random, count)] : 0,
                           &aiming->opcodes};
}
