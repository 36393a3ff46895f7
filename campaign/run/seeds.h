// The inputs that a campaign starts from.
#pragma once

#include "harness/builds/catalog.h"

// Gives each subject, in `lists`, the shipped seeds if asked and the inputs below `paths` that it
// can read. A path is a folder or a file. Unrelated files are skipped and counted in a notice.
bool seeds_gather(const SubjectList *subjects, const TextList *paths, bool with_shipped,
                  BufferList *lists, Error *error);
