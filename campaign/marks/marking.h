// Gives a group a new mark.
#pragma once

#include "campaign/groups/group.h"

typedef struct {
    const char *state;
    const char *url;       // "" unless it is filed
    const Group *original; // NULL unless it is a duplicate
    const char *note;      // or ""
} MarkRequest;

// `groups` are those of the campaign in `folder`. A campaign may be running there.
bool marking_add(const char *folder, const GroupList *groups, const Group *group,
                 const MarkRequest *request, Error *error);
