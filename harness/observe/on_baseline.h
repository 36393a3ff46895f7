// Asks the baseline about the faults of a run.
#pragma once

#include "harness/observe/observer.h"

// Whether `result` shows the fault, or one that may be the same: in another build a stripped
// function has another offset, and a memory error strikes elsewhere or spoils the output.
bool run_shows_like(const RunResult *result, const char *kind, bool is_crash);

// Runs the input on `baseline` if a fault needs it, and sets each fault's `on_baseline`. If the
// baseline cannot run, they have no answer, and the result has a problem.
void on_baseline_decide(Observer *baseline, RunResult *result, RunMode mode);
