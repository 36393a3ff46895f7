// The newest build of a tool, for chores such as assembling. Each starts at its first use.
#pragma once

#include "harness/exec/runner.h"

// NULL if the tool cannot be started. The outcome is valid until that tool's next run.
const Outcome *service_run(const Target *target, Bytes input, const Settings *settings,
                           Error *error);
