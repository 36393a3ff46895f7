// Runs the subject on one input, and finds out whether that input is valid.
#pragma once

#include "harness/exec/runner.h"
#include "oracles/checker/checker.h"

typedef struct {
    Runner *runner;
    const Settings *settings;
    RunMode mode;
    // What the observation points to.
    Module module;
    Breach breach;
    Outcome gated;
} CheckedRun;

// Fills in the observation's outcome and validity. A tool whose maintainers care only about valid
// input gets no other.
void checked_run(CheckedRun *run, Observation *seen);
