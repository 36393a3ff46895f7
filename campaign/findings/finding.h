// One finding on disk: a folder with finding.json, the input and report.md.
#pragma once

#include "campaign/findings/evidence.h"

#define STATUS_NEW "new"
#define STATUS_KNOWN "known"
#define STATUS_FIXED "fixed"
#define STATUS_FLAKY "flaky"

typedef struct {
    json_t *record; // finding.json; fields that this version does not know are kept
    Buffer input;
} Finding;

// `folder` is the finding's own.
DocumentResult finding_read(const char *folder, Finding *finding, Error *error);
// Writes it below `findings_folder`. A reader finds a whole finding there at any moment.
bool finding_write(const char *findings_folder, const Finding *finding, Error *error);
void finding_free(Finding *finding);

// Makes the run's input the finding's, and describes the fault anew.
void finding_take_evidence(Finding *finding, const Subject *subject, const RunResult *run_result,
                           const Fault *fault);
void finding_add_hits(Finding *finding, const char *shard_id, uint64_t hits);
void finding_set_status(Finding *finding, const char *status);
// NULL if the run does not show it.
const Fault *finding_fault_in(const Finding *finding, const RunResult *run_result);
bool finding_is_hang(const Finding *finding);
// Its own build, if that is still installed.
bool finding_subject(const json_t *record, Subject *subject, Error *error);

// The records of the readable findings of a campaign, in the order of finding_compare. Each of the
// others gets a notice.
json_t *finding_list(const char *campaign_folder);
// What maintainers care about most comes first.
int finding_compare(const json_t *left, const json_t *right);
