// A stock check for a release that has no stock program, with that of another release.
#pragma once

#include "campaign/findings/finding.h"
#include "harness/observe/stock.h"

// Sets the finding's stand-in if that shows the fault. If it does not, nothing follows, since it
// may only lack a feature that the input uses.
void stand_in_check(Finding *finding, const Subject *subject, const RunResult *run_result,
                    const Fault *fault);
