// Chooses the next mutation: by the target's mix at first, and more and more by what yields.
// It counts tries and never looks at the clock, so a seeded campaign repeats exactly.
#pragma once

#include "mutators/mutator.h"

typedef struct {
    bool applied; // if not, nothing ran and the other fields are ignored
    unsigned new_blocks;
    bool kept;
    bool new_finding;
    bool crashed;
} MutationResult;

typedef struct Schedule Schedule;

// The mutator must have a mutation that needs no donor, and must outlive the schedule.
Schedule *schedule_create(const Mutator *mutator, const MutationMix *mix);
size_t schedule_pick(Schedule *schedule, Random *random, bool have_donor);
void schedule_record(Schedule *schedule, size_t mutation, const MutationResult *result);
void schedule_destroy(Schedule *schedule);
