// Finds the pass after which the optimizer's module is no longer sound.
#pragma once

#include "oracles/fault.h"
#include "oracles/observation.h"

#define ALL_PASSES UINT32_MAX

// Has the target's pass runner run so many passes of these flags, with recipes spelled out, and
// without validation. The outcome's stage is the last one, and its position the number of all.
// NULL if there is no pass runner, or if it could not run.
const Outcome *run_first_passes(const Observation *observation, Bytes module, const char *flags,
                                uint32_t count);

typedef struct {
    const char *name; // NULL if no pass is guilty
    Bytes before;
    Bytes after;
    const char *asserting; // with no guilty pass, the one with which an assertion begins to fail
} GuiltyPass;

// `is_final` says that no pass follows.
typedef bool FaultTest(void *context, Bytes module, bool is_final);

// Bisects the run's passes after the first `skipped`, to find one that brings the fault about
// in a module that was sound before it.
GuiltyPass guilty_pass_find(const Observation *observation, uint32_t skipped, FaultTest *has_fault,
                            void *context);

typedef struct {
    const char *name;
    const Outcome *check; // the earliest rejection seen from that pass on; may be NULL
    const char *asserting;
} InvalidatingPass;

// The same for the fault of being invalid.
InvalidatingPass invalidating_pass_find(const Observation *observation);

// A pass is the same pass whatever its argument.
void fault_set_culprit(Fault *fault, const char *pass);
