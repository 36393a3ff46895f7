// A search for what one finding hangs on, by runs of its input with something changed.
#pragma once

#include "campaign/findings/finding.h"
#include "campaign/tool_cache.h"

typedef struct {
    Finding *finding;
    ToolCache *tools;
    const Subject *subject;
    Settings settings;
    Buffer bare; // the input without its settings
    Buffer changed;
    TextList rare_constructs;
    const char *construct; // the first of them, or words for none
    bool has_overlooked_feature;
    bool lacks_verdict;
} Probe;

// The settings go inside, as in the finding's input, so that nothing else differs. NULL if the run
// proves nothing.
const RunResult *probe_run(Probe *probe, const Subject *subject, Bytes bare,
                           const Settings *settings);
bool probe_is_cured(const Finding *finding, const RunResult *result);
