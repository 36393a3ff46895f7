// Runs inputs in one subject, and asks the oracles about each. All is decided from the input's
// bytes.
#pragma once

#include "harness/exec/runner.h"

typedef struct RunResult RunResult;
struct RunResult {
    Settings settings;
    Observation observation;
    FaultList faults;
    FaultList suppressed;
    // Not empty if the tool, or a reference tool that an oracle needs, could not run. The lack of a
    // fault then proves nothing.
    Error problem;
    ComparisonNote comparison;
    const RunResult *baseline; // its run of the input, if there was a fault to ask about
};

// Whether the run's problem is a helper that cannot start, as opposed to something in this input.
bool run_lacks_helper(const RunResult *result);

typedef struct Observer Observer;

Observer *observer_open(const Subject *subject, bool with_coverage, Error *error);
void observer_close(Observer *observer);

// The result is valid until the next call, and as long as `input` is.
const RunResult *observer_run(Observer *observer, Bytes input, RunMode mode);
// The same with settings from the command line in place of the input's own.
const RunResult *observer_run_with(Observer *observer, Bytes input, const Settings *settings,
                                   RunMode mode);

// Makes the next quick runs of these inputs cheaper: see runner_run_batch().
void observer_run_batch(Observer *observer, const Bytes *inputs, size_t count);

// Whether a fault that was seen with the reference tool of this role and build could be seen here.
// A newer build will do, unless the role is that of an older release.
bool observer_has_reference(const Observer *observer, const char *role, const char *build);

const Subject *observer_subject(const Observer *observer);
// The subject's own runner.
Runner *observer_runner(Observer *observer);
