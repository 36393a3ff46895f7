// Reads how a run ended, and what the tool printed, as a verdict.
#pragma once

#include "harness/exec/channel.h"

// For a run that did not return: sets the verdict and the crash details of `outcome`, whose log is
// already there. `message` holds the adapter's message, and receives the final one.
void ending_interpret(const RunEnd *end, Outcome *outcome, char message[TOOL_MESSAGE_MAX]);
