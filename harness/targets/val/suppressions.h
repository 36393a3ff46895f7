// The suppressions that only the validator lists.
#pragma once

#include "oracles/profile.h"

extern const Suppression ALLOWED_BY_OPTION;
extern const Suppression EXTENSION_UNKNOWN_TO_ONE_BUILD;
extern const Suppression RULE_LIFTED;

// Whether this build accepts a module that an older one rejects.
bool is_rejection_by_older(const Fault *fault);
