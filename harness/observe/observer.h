// Examines inputs for one subject: runs it, runs the other tools that the oracles need to hear,
// and asks the oracles. All is decided from the input's bytes alone.
#pragma once

#include "harness/exec/runner.h"

typedef struct {
    Settings settings;
    Observation observation;
    FaultList faults;
    FaultList suppressed;
    // Not empty if the tool, or a reference tool that an oracle needs, could not run. The lack of a
    // fault then proves nothing.
    Error problem;
    bool has_fault;
    Fault fault;
    // The other tools that were heard, for stock commands; NULL where there is none.
    const Subject *validator;
    const Subject *peer;
    const Subject *assembler;
} RunResult;

// How the assembler reads the disassembler's text back.
extern const Settings REASSEMBLY_SETTINGS;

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

const Subject *observer_subject(const Observer *observer);
// The subject's own runner.
Runner *observer_runner(Observer *observer);
