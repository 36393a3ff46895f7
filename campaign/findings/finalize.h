// Makes a finding ready to report: reduced, checked with the stock tool, probed for its causes, and
// tried on every build.
#pragma once

#include "campaign/findings/finding.h"
#include "campaign/findings/reduce.h"
#include "campaign/tool_cache.h"

// It skips the steps that an earlier run has done. `latest` is the subject's latest run, of
// the finding's input. With no `limit` there is no reducing.
void finalize_finding(Finding *finding, ToolCache *tools, const Subject *subject,
                      const RunResult *latest, const ReduceLimit *limit);
