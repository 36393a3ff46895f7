// Catches every way in which a tool can fail to return, and records it in the channel.
#pragma once

#include "harness/exec/channel.h"

// Once, after the tool is loaded.
void traps_install(Channel *channel);
void traps_start_child(void);

// Runs the adapter within the request's limits. After an assertion, an exit() or a null
// dereference the run is abandoned and this returns, which is far cheaper than a new process.
// After anything else the process ends.
void traps_run(const Target *target, const ToolRequest *request);

// The most resident memory that this child has gained, in bytes.
size_t traps_memory_growth(void);
