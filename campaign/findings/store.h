// Findings on disk. Each is a folder with finding.json, the input and report.md.
#pragma once

#include "campaign/findings/finding.h"

// Its folder, from the campaign's. The example of a suppression has a place of its own.
Path finding_place(const Finding *finding);

// `folder` is the finding's own. On failure the finding is zero.
DocumentResult finding_read(const char *folder, Finding *finding, Error *error);
// A reader finds a whole finding there at any moment.
bool finding_write(const char *folder, const Finding *finding, Error *error);
// Whether the path is the link that leads from an alias to its finding.
bool finding_is_link(const char *path);
// Reads what is stored under this very name. False if there is nothing, or only an alias.
bool finding_read_if_stored(const char *folder, Finding *finding);
// Adds the paths of the findings' folders that `parent` holds. A missing `parent` holds none.
bool finding_folders(const char *parent, TextList *folders, Error *error);

// Zero is empty. The findings in a list lack their inputs.
typedef struct {
    Finding *items;
    size_t count;
    size_t capacity;
    bool lacks_newer_ones; // which a newer spvhound wrote
} FindingList;

#define FOR_EACH_FINDING(finding, list)                                                            \
    for (const Finding *(finding) = (list)->items;                                                 \
         (finding) && (finding) < (list)->items + (list)->count; (finding)++)

// For qsort() on findings: what maintainers care about most comes first.
int finding_compare_importance(const void *left, const void *right);
// The readable findings in `parent`, in that order. Each of the others gets a notice.
FindingList finding_list_read(const char *parent);
// Much quicker. They may lack all but FIELDS_IN_SUMMARY and FIELDS_FOR_LISTING: never write one.
FindingList finding_list_read_briefly(const char *parent);
FindingList finding_list_from_json(const json_t *array);
void finding_list_free(FindingList *list);
