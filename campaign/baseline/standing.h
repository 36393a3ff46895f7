// Decides whether a finding is a regression, which turns a job red, and so must be no accident.
#pragma once

#include "campaign/findings/finding.h"
#include "harness/observe/observer.h"

typedef enum {
    STANDING_NONE, // there is no baseline, or the fault did not show
    STANDING_OLD,
    STANDING_UNSTEADY, // the baseline never showed it, but the subject only at times
    STANDING_REGRESSION,
} Standing;

// `latest` is the subject's latest run, of the finding's input. Sets the finding's `on_baseline`.
// Fails if either build cannot run.
bool standing_decide(Finding *finding, const Subject *subject, const RunResult *latest,
                     Standing *standing, Error *error);
// The same without the short cut that a run at hand allows.
bool standing_confirm(Finding *finding, const Subject *subject, Standing *standing, Error *error);

// A baseline that crashes on everything would show every fault, and so pass every change.
bool standing_check_baseline(const Subject *subject, const BufferList *seeds, Error *error);
