// Makes a finding ready to report: reduced, checked with the stock tool, and tried on every build.
#pragma once

#include "campaign/finding.h"
#include "campaign/panel.h"
#include "campaign/reduce.h"

// It skips the steps that an earlier run has done. `latest` is the subject's latest examination, of
// the finding's input. With no `limit` there is no reducing.
void workup_finding(Finding *finding, Panel *panel, const Subject *subject,
                    const Examination *latest, const ReduceLimit *limit);
