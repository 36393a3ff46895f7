// Joins shards into one campaign folder. The result does not depend on their order, and merging a
// shard again changes nothing.
#pragma once

#include "campaign/document.h"

// What `folder` already holds is kept. A shard that is missing or half-written gets a notice.
// Returns the merged summary, or NULL if no shard could be read or the folder cannot be written.
json_t *merge_shards(const char *folder, const TextList *shards, Error *error);
