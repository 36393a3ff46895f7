// The summary of a merged folder. It keeps each shard's own summary, and the totals follow from
// those, so a shard that is merged twice counts once.
#pragma once

#include "campaign/document.h"

// Adds a shard's summary, or all that a merged summary holds, to `shards`.
void merge_collect_summary(json_t *shards, json_t *summary);
// All but the findings. The totals of coverage and corpus are read from `folder`.
json_t *merge_make_summary(json_t *shards, const char *folder);
