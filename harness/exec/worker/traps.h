// Catches every way in which a tool can fail to return, and records it in the channel.
#pragma once

#include "harness/exec/channel.h"

#include <signal.h>

// Once, after the tool is loaded.
void traps_install(Channel *channel);
void traps_start_child(void);
// Takes the signals that the worker handles out of the set.
void traps_remove_signals(sigset_t *signals);

// Runs the adapter within the request's limits. After an assertion, an exit() or a null
// dereference the run is abandoned and this returns, which is far cheaper than a new process.
// After anything else, or if the tool has started a thread, the process ends.
void traps_run(const Target *target, const ToolRequest *request);

// The most resident memory that this child has gained, in bytes.
size_t traps_memory_growth(void);
