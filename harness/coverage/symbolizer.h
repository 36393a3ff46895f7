// Turns the addresses of a worker's stack into frames.
#pragma once

#include "harness/exec/channel.h"

typedef struct Symbolizer Symbolizer;

// Copies the channel's module table. `tool_library` decides which frames are the tool's own.
Symbolizer *symbolizer_create(const Channel *channel, const char *tool_library);
void symbolizer_destroy(Symbolizer *symbolizer);

// Leaves out spvhound's own frames, and returns how many are left. Their texts live as long as the
// symbolizer.
size_t symbolizer_describe(Symbolizer *symbolizer, const uint64_t *addresses, size_t count,
                           Frame *frames);
