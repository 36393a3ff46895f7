#pragma once

#include "oracles/profile.h"

extern const Suppression *const OPT_SUPPRESSIONS[];
