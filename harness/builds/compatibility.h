// Whether spvhound's adapter and shim can work with a user's library.
#pragma once

#include "harness/target.h"

// The error names `shown`, and the CMake option to change.
bool compatibility_check(const Target *target, const char *library, const char *shown,
                         Error *error);
