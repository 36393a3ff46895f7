// Runs two modules in the interpreter, and compares what they write.
#pragma once

#include "oracles/wrong_code/intended_change.h"
#include "oracles/wrong_code/miscompilation.h"

// A loaded module, and its latest run.
typedef struct {
    Interpreter *interpreter;
    Invocation invocation;
} ModuleRun;

// The observer keeps it, so that its memory serves every run. Zero is ready.
struct RunPair {
    ModuleRun original;
    ModuleRun output;
};

void run_pair_free(RunPair *pair);
void module_run_load(ModuleRun *run, Bytes module);
// Returns whether the run has a verdict.
bool module_run_invoke(ModuleRun *run, const RunRequest *request);

// All of these say in the observation whether there was a verdict. `is_portable` is as in
// RunOptions.

// Whether some input gives the module a result to compare: a test before a costly round trip.
bool wrong_code_has_result(const Observation *observation, Bytes original, bool is_portable);
// Tries each entry point on the standard inputs. NULL unless the output is wrong on one.
Miscompilation *wrong_code_compare(const Observation *observation, Bytes original, Bytes output,
                                   bool is_portable);

void comparison_note_verdict(const Observation *observation);
// These take back any verdict. The cause must hold nothing of the input.
void comparison_note_obstacle(const Observation *observation, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void comparison_note_intended_change(const Observation *observation, const char *flag,
                                     const IntendedChange *change);
// Whether one of the run's flags changes results on purpose, which is then noted.
bool flags_intend_change(const Observation *observation);
// `prefix` goes before the stop's own words.
void comparison_note_stop(const Observation *observation, const char *prefix, const Stop *stop);
