// A campaign folder, held by its one writer. docs/formats.md describes what is in it.
#pragma once

#include "base/files.h"

#define SHARD_FINDINGS "findings"
#define SHARD_SUPPRESSED "suppressed"

typedef struct {
    Path root;
    char id[17]; // from the machine's name and the folder's path; hit counts are kept under it
    int lock;
    bool was_unfinished; // the last writer did not finish
} Shard;

// Makes the folder if need be, and locks it. A folder that a newer spvhound wrote is refused.
bool shard_open(Shard *shard, const char *folder, Error *error);
// A shard that is not closed, or not `finished`, counts as half-written.
void shard_close(Shard *shard, bool finished);

// Whether the folder is one that `fuzz` or `merge` wrote. If not, the error says why.
bool shard_exists(const char *folder, Error *error);
// False if a newer spvhound wrote any of its files.
bool shard_is_readable(const char *folder, Error *error);
// Whether a writer is at work in it, or was cut off.
bool shard_is_unfinished(const char *folder);

// Lets one of the writer's processes at a time change the findings or the coverage files.
int shard_begin_change(const Shard *shard);
void shard_end_change(int change);

Path shard_summary_path(const char *folder);
Path shard_report_path(const char *folder);
Path shard_findings_folder(const char *folder);
Path shard_suppressed_folder(const char *folder);
Path shard_marks_folder(const char *folder);
Path shard_corpus_folder(const char *folder, const char *target);
Path shard_coverage_folder(const char *folder);
Path shard_coverage_path(const char *folder, const char *target, const char *build);
