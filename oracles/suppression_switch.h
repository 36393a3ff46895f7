// Which suppressions the user has turned off, in this process and those that it forks from now on.
#pragma once

#include "oracles/profile.h"

void suppression_set(const Suppression *suppression, bool is_on);
bool suppression_is_on(const Suppression *suppression);
