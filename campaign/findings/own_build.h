// The build that showed a finding, and how other builds compare with it.
#pragma once

#include "campaign/findings/finding.h"
#include "harness/builds/catalog.h"

// It tells two builds of one name apart, on any machine. 0 if the file is missing.
uint64_t build_library_size(const Build *build);
// Whether the kind is an assertion, and the build has none that could show it to fail still.
bool build_cannot_assert(const Subject *subject, const char *kind);

// The installed build that the finding names, or else the library that it names. Loading that runs
// its code, so it is refused if it may have come with the finding's `folder`, and always when
// `is_strict`.
bool finding_own_build(const Finding *finding, const char *folder, bool is_strict, Subject *subject,
                       Error *error);
// Gives the subject the baseline that the finding names, under the same conditions.
bool finding_own_baseline(const Finding *finding, const char *folder, bool is_strict,
                          Subject *subject, Error *error);
// Says which library a finding is about to run on, once for each library.
void notice_library(const Subject *subject);
