// Ctrl-C and SIGTERM. The first asks for a clean stop, the second for one that skips triage.
#pragma once

#include "base/error.h"

bool interrupt_catch(Error *error);
// For a child: it ignores the signals, which schedulers send to every process, and reads the count.
void interrupt_leave_to_parent(void);
unsigned interrupt_count(void);
