// The inputs that a campaign starts from.
#pragma once

#include "harness/builds/catalog.h"

// Adds the seeds that come with spvhound. Those that the SPIRV-Tools here is too old to read are
// left out and counted.
bool seeds_gather_shipped(const Subject *subject, BufferList *list, size_t *too_new_count,
                          Error *error);

// Gives each subject, in `lists`, the inputs below `paths` that it can read. A path is a folder or
// a file, and may be a compiler's tests. Notices say how many were taken, and why others were not.
bool seeds_gather(const SubjectList *subjects, const TextList *paths, BufferList *lists,
                  Error *error);
