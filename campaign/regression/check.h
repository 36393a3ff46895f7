// Runs a regression corpus: each input on each build that has an expectation, in a fresh process.
#pragma once

#include "base/shared_memory.h"
#include "campaign/findings/reproducer.h"
#include "campaign/regression/entry.h"
#include "campaign/tool_cache.h"

typedef enum {
    CHECK_BROKEN, // the input could not be read, or the build or a helper could not start
    CHECK_AS_EXPECTED,
    CHECK_STILL_FAILS,
    CHECK_REASSESSED, // the difference comes from what judges the tool
    CHECK_NEWLY_FIXED,
    CHECK_REGRESSED,
    CHECK_NOT_INSTALLED,
    CHECK_STATE_COUNT,
} CheckState;

// Written by the process that ran the check.
typedef struct {
    CheckState state;
    char result[32];
    char id[FAULT_ID_SIZE];
    char suppression[96];                    // that covers the expected fault, or ""
    char older_validator[BUILD_VERSION_MAX]; // without which the fault cannot be seen, or ""
    char detail[512];
    double seconds;
} CheckOutcome;

typedef struct {
    const RegressionEntry *entry; // NULL for a bare input, which must not crash
    const char *path;             // of the entry or the bare input
    char subject_name[SUBJECT_NAME_MAX];
    size_t subject;         // in the plan's list; past its end if it is not installed
    const json_t *expected; // NULL if there is no expectation yet
} Check;

typedef struct {
    Check *checks;
    size_t count;
    size_t capacity;
    SubjectList subjects;
    size_t skipped_files; // that are no input of any kind
    SharedMemory memory;
    CheckOutcome *outcomes;
} CheckPlan;

// Lists the checks. `choice` narrows them to a target or a build, or replaces the builds by the
// user's library. With `on_every_build`, entries run on each installed build and bare inputs do
// not.
bool regression_plan(const RegressionCorpus *corpus, const Choice *choice, bool on_every_build,
                     CheckPlan *plan, Error *error);
bool regression_run(CheckPlan *plan, unsigned jobs, Error *error);
void regression_plan_free(CheckPlan *plan);

// One check, in this process.
CheckOutcome check_run(ToolCache *tools, const Check *check, const Subject *subject);

const char *check_state_name(CheckState state);
// What was expected and what happened, in a line.
Path check_explanation(const Check *check, const CheckOutcome *outcome);
