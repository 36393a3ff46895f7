// Runs the subject on one input, and finds out whether that input is valid.
#pragma once

#include "harness/exec/runner.h"
#include "oracles/checker/checker.h"

typedef struct {
    const Target *target;
    Runner *runner;
    const Settings *settings;
    RunMode mode;
    // What the observation points to.
    Settings input_validation;
    Settings output_validation;
    Module module;
    Breach breach;
    Outcome gated;
} CheckedRun;

// Fills in the observation's outcome, validity and validator flags. A tool whose maintainers care
// only about valid input gets no other, but see Target.skips_validation.
void checked_run(CheckedRun *run, Observation *seen);
