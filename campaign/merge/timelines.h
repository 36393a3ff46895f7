// One timeline for the shards that fuzzed a build.
#pragma once

#include "campaign/document.h"

// `shards` maps ids to summaries, and `total` is the build's entry in the merged one. A point has
// the sums of the shards' CPU time and runs after so many seconds, and the best coverage among
// them. What they reached together is known only at the end, so the last point has `total`'s.
json_t *timelines_combine(json_t *shards, const json_t *total);
