// Replays a stored finding on today's builds, and says what that proves.
#pragma once

#include "campaign/findings/finding.h"
#include "campaign/tool_cache.h"

// Where builds differ, the result that comes last here holds.
typedef enum {
    RECHECK_NOT_RUN,      // there is no build to try
    RECHECK_INCONCLUSIVE, // no fault showed, but that is no proof of a fix
    RECHECK_FIXED,
    RECHECK_IN_BASELINE, // it was a difference from an earlier baseline, and today's agrees
    RECHECK_REASSESSED,  // spvhound no longer reports what the tool does
    RECHECK_OTHER_FAULT,
    RECHECK_NO_VERDICT,   // a check failed on this input
    RECHECK_CANNOT_START, // the tool or a helper
    RECHECK_SHOWN,
} RecheckResult;

typedef struct {
    RecheckResult result;
    Error note;            // why the fault neither showed nor counts as fixed, or ""
    Subject subject;       // that gave the result
    bool is_steady;        // every replay showed the fault
    bool is_like_original; // the finding's own build ran, with all that judged it at first
    const RunResult *last; // the latest run of `subject`
} Recheck;

typedef struct {
    const SubjectList *fuzzed; // the campaign's builds
    bool is_strict;            // see finding_own_build()
    ToolCache *tools;
} RecheckOptions;

// `folder` is the finding's own. The finding is described anew if a later build shows it, or if an
// earlier revision of the oracles judged it. That may give it a new id, and the old one as an
// alias.
Recheck recheck_finding(Finding *finding, const char *folder, const RecheckOptions *options);
