// The suppressions of all targets.
#pragma once

#include "harness/target.h"

// Each comes once, in the order of the targets that own them. NULL after the last.
const Suppression *suppression_at(size_t index);
// For this process, and those that it forks from now on. The name "all" turns off every one.
bool suppression_turn_off(const char *name, Error *error);
