// The code that a campaign aims at: what differs from the baseline, or what --focus names. It is
// made before the jobs start, and they share what they have reached of it.
#pragma once

#include "base/shared_memory.h"
#include "harness/builds/subject.h"
#include "harness/coverage/code_graph.h"

enum { AIM_DISTANCE_MAX = 40 };

typedef struct {
    CodeGraph graph;
    // For each block. The goals are those of the focus if there is one, and else the changed ones.
    bool *is_changed;
    bool *is_goal;
    _Atomic uint8_t *is_reached; // by any run, even one that crashed
    size_t goal_count;
    bool has_focus;
    SharedMemory memory;
} Aim;

// `focus` holds parts of function names. If it is empty, the subject must have a baseline.
Aim *aim_create(const Subject *subject, const TextList *focus, Error *error);
void aim_destroy(Aim *aim);

// Whether a goal lies in a function with this in its name.
bool aim_has_function(const Aim *aim, const char *part);
// For each block, 1 more than the jumps and calls from it to the nearest goal that is still
// unreached, and 0 if that is too far. The caller frees them.
uint8_t *aim_distances(const Aim *aim);
// Whether a run has reached a goal, or come near one.
bool aim_is_in_reach(const Aim *aim);
