// What a CI job is told of a campaign folder. Each of the formats is written from this.
#pragma once

#include "campaign/groups/group.h"

typedef struct {
    const char *folder;
    Path source;           // the checkout that was built, as a real path
    uint64_t failing_rank; // the last that fails the job
    GroupList groups;
    json_t *summary;   // NULL if the campaign left none
    TextList problems; // why the campaign cannot count as passed, whatever it found
} JobResult;

bool job_result_read(JobResult *result, const char *folder, const char *source,
                     uint64_t failing_rank, Error *error);
void job_result_free(JobResult *result);

// Whether it is new and has no mark, whatever its rank.
bool group_is_news(const Group *group);

// The path from the checkout's root, or else, for a file outside it, the absolute path.
Path job_result_source_path(const JobResult *result, const SourceLine *line);
// The member whose stack stands for the group: the best one that has source lines.
const Finding *group_member_with_source(const Group *group);
// The innermost line of that stack in the checkout, or else anywhere. NULL if it has none.
const SourceLine *job_result_place(const JobResult *result, const Group *group);

bool report_junit_write(const JobResult *result, const char *path, Error *error);
bool report_sarif_write(const JobResult *result, const char *path, Error *error);
bool report_job_summary_write(const JobResult *result, const char *path, Error *error);
