// Damaged findings. Nothing of them is deleted, and what their inputs show is found again.
#pragma once

#include "campaign/shard.h"

// Moves each finding that cannot be read to DIR/damaged/, with a notice, and adds the paths of
// their inputs to `inputs`.
bool damaged_findings_move(const Shard *shard, TextList *inputs, Error *error);
