// Replays a folder of inputs on one subject, to see what they reach.
#pragma once

#include "campaign/document.h"
#include "harness/builds/catalog.h"

// `folder` is a campaign's, or any folder of inputs. Returns the totals and a "functions" list, the
// one with the most left to reach first; docs/formats.md has the fields.
json_t *corpus_coverage(const char *folder, const Subject *subject, Error *error);
