// The commands. Each has a file of its own, and a row in main.c.
#pragma once

#include "campaign/run/summary.h"
#include "cli/arguments.h"

typedef enum {
    EXIT_CLEAN = 0,
    EXIT_FOUND = 1,  // a finding reproduced, a mismatch, or something new
    EXIT_UNABLE = 2, // the error says why, unless it is empty because a notice already has
} ExitStatus;

typedef struct {
    const char *name;
    const char *operands; // as the usage line shows them
    const char *summary;
    const Option *options;
    size_t operands_least;
    size_t operands_most;
    const char *tool_command_usage; // what stands before "-- TOOL ARGS...", if it takes that
    ExitStatus (*run)(const Arguments *arguments, Error *error);
} Command;

extern const Command command_targets, command_build, command_options, command_fuzz, command_repro,
    command_reduce, command_run, command_mutate, command_coverage, command_regress, command_merge,
    command_report, command_findings, command_mark, command_export;

// The program's own path, quoted, for the commands that it suggests.
const char *command_program(void);

static inline ExitStatus exit_status(bool done) {
    return done ? EXIT_CLEAN : EXIT_UNABLE;
}

// For a command that has --fail-on-new, and has done its job.
static inline ExitStatus exit_status_for_new_findings(const json_t *summary,
                                                      uint64_t failing_rank) {
    GroupList groups = summary_groups(summary);
    bool fails = false;
    FOR_EACH_GROUP (group, &groups)
        fails |= group_fails_job(group, failing_rank);
    group_list_free(&groups);
    return fails ? EXIT_FOUND : EXIT_CLEAN;
}
