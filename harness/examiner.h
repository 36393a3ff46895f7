// Examines inputs for one subject: runs it, runs the other tools that the oracles need to hear,
// and asks the oracles. All is decided from the input's bytes alone.
#pragma once

#include "harness/runner.h"

typedef struct {
    Settings settings;
    Observation observation;
    bool has_fault;
    Fault fault;
    // The other tools that were heard, for stock commands; NULL where there is none.
    const Subject *validator;
    const Subject *peer;
    const Subject *assembler;
} Examination;

// How the assembler reads the disassembler's text back.
extern const Settings REASSEMBLY_SETTINGS;

typedef struct Examiner Examiner;

Examiner *examiner_open(const Subject *subject, bool with_coverage, Error *error);
void examiner_close(Examiner *examiner);

// The result is valid until the next call, and as long as `input` is.
const Examination *examiner_run(Examiner *examiner, Bytes input, Patience patience);
// The same with settings from the command line in place of the input's own.
const Examination *examiner_run_with(Examiner *examiner, Bytes input, const Settings *settings,
                                     Patience patience);

// Makes the next quick runs of these inputs cheaper: see runner_rehearse().
void examiner_rehearse(Examiner *examiner, const Bytes *inputs, size_t count);

const Subject *examiner_subject(const Examiner *examiner);
// The subject's own runner.
Runner *examiner_runner(Examiner *examiner);
